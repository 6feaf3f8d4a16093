// Each class of attribute has a name, a writer and a reader.
#include "files/serializers.hpp"

#include <burnish/core/attribs.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/core/surface_attribs.hpp>
#include <burnish/shading/detail/repaint_attrib.hpp>
#include <burnish/shading/pbr_material_attrib.hpp>

namespace burnish::serializers {
namespace {

using Attrib = std::shared_ptr<const RenderAttrib>;

template <class T> Json floats(const T& value) { return write_floats(detail::floats_of(value)); }

template <class T> T floats_or(const JsonValue& json, T value) {
    if (json) {
        json.read_floats({reinterpret_cast<float*>(&value), detail::float_count<T>});
    }
    return value;
}

Json write(const PbrMaterialAttrib& attrib, ObjectTable& objects) {
    return {{"material", intern(objects.materials, attrib.get_material())}};
}
Attrib read_material_attrib(const JsonValue& json, const ObjectTable& objects) {
    return PbrMaterialAttrib::create(object_at(objects.materials, json["material"]));
}

Json write(const detail::RepaintAttrib& attrib, ObjectTable& objects) {
    Json json{{"keep_textures", attrib.keeps_textures}};
    if (attrib.material) {
        json["material"] = intern(objects.materials, attrib.material);
    }
    return json;
}
Attrib read_repaint(const JsonValue& json, const ObjectTable& objects) {
    return std::make_shared<detail::RepaintAttrib>(
        json["material"] ? object_at(objects.materials, json["material"]) : nullptr,
        json["keep_textures"].boolean_or(false));
}

Json write(const TextureAttrib& attrib, ObjectTable& objects) {
    Json json{{"stages", no_members}};
    for (const auto& [stage, texture, priority] : attrib.get_bindings()) {
        json["stages"][std::string(to_string(stage.mode))] = {
            {"texture", intern(objects.textures, texture)},
            {"texcoord", std::visit([](const auto& set) { return Json(set); }, stage.texcoord)},
            {"priority", priority}};
    }
    if (const std::optional<int> priority = attrib.get_off_priority()) {
        json["off"] = *priority;
    }
    return json;
}
TextureBinding read_binding(const JsonValue& json, const ObjectTable& objects) {
    using Texcoord = TextureStage::Texcoord;
    const JsonValue set = json["texcoord"];
    return {{json.key_as<StageMode>(), set.is_text() ? Texcoord(set.text()) : Texcoord(set.whole_or(0))},
            object_at(objects.textures, json["texture"]),
            json["priority"].whole_or(0)};
}
Attrib read_textures(const JsonValue& json, const ObjectTable& objects) {
    auto attrib = json["off"] ? TextureAttrib::off(json["off"].whole()) : TextureAttrib::create();
    for (const JsonValue& stage : json["stages"].members()) {
        attrib = attrib->with_texture(stage.read_object(read_binding, objects));
    }
    return attrib;
}

Json write(const TexMatrixAttrib& attrib, ObjectTable&) {
    Json json{{"stages", no_members}};
    for (const StageMode mode : enumerators<StageMode>()) {
        if (const std::optional<glm::mat3>& matrix = attrib.get_matrix(mode)) {
            json["stages"][std::string(to_string(mode))] = floats(*matrix);
        }
    }
    return json;
}
Attrib read_tex_matrix(const JsonValue& json, const ObjectTable&) {
    std::shared_ptr<const TexMatrixAttrib> attrib;
    for (const JsonValue& stage : json["stages"].members()) {
        const auto mode = stage.key_as<StageMode>();
        const glm::mat3 matrix = floats_or(stage, glm::mat3(1));
        attrib = attrib ? attrib->with_matrix(mode, matrix) : TexMatrixAttrib::create(mode, matrix);
    }
    return attrib;
}

Json write(const CullFaceAttrib& attrib, ObjectTable&) { return {{"mode", to_string(attrib.get_mode())}}; }
Attrib read_cull_face(const JsonValue& json, const ObjectTable&) {
    return CullFaceAttrib::create(json["mode"].choice_or(CullMode::AUTO));
}

Json write(const TransparencyAttrib& attrib, ObjectTable&) {
    return {{"mode", to_string(attrib.get_mode())}};
}
Attrib read_transparency(const JsonValue& json, const ObjectTable&) {
    return TransparencyAttrib::create(json["mode"].choice_or(TransparencyMode::AUTO));
}

Json write(const ColorScaleAttrib& attrib, ObjectTable&) { return {{"color", floats(attrib.get_color())}}; }
Attrib read_color_scale(const JsonValue& json, const ObjectTable&) {
    return ColorScaleAttrib::create(floats_or(json["color"], glm::vec4(1)));
}

Json write(const DepthTestAttrib& attrib, ObjectTable&) {
    return {{"comparison", to_string(attrib.get_comparison())}, {"write", attrib.get_write()}};
}
Attrib read_depth_test(const JsonValue& json, const ObjectTable&) {
    return DepthTestAttrib::create(json["comparison"].choice_or(DepthTest::LESS_EQUAL),
                                   json["write"].boolean_or(true));
}

Json write(const TexGenAttrib& attrib, ObjectTable&) {
    const auto& [mode, density, sharpness, space, axis, radius] = attrib.get_settings();
    return {{"mode", to_string(mode)},   {"density", floats(density)}, {"sharpness", floats(sharpness)},
            {"space", to_string(space)}, {"axis", to_string(axis)},    {"radius", floats(radius)}};
}
Attrib read_tex_gen(const JsonValue& json, const ObjectTable&) {
    const TexGen usual;
    return TexGenAttrib::create(
        {json["mode"].choice_or(usual.mode), floats_or(json["density"], usual.density),
         floats_or(json["sharpness"], usual.sharpness), json["space"].choice_or(usual.space),
         json["axis"].choice_or(usual.axis), floats_or(json["radius"], usual.radius)});
}

Json write(const TessellationAttrib& attrib, ObjectTable&) {
    return {{"level", attrib.get_settings().level},
            {"edge_length", floats(attrib.get_settings().edge_length)}};
}
Attrib read_tessellation(const JsonValue& json, const ObjectTable&) {
    return TessellationAttrib::create(
        {json["level"].whole_or(Tessellation().level), floats_or(json["edge_length"], 0.0f)});
}

Json write(const RenderModeAttrib& attrib, ObjectTable&) {
    const auto& [point_size, line_width, edges, edge_color] = attrib.get_settings();
    Json json{{"point_size", floats(point_size)},
              {"line_width", floats(line_width)},
              {"edge_color", floats(edge_color)}};
    if (edges) {
        json["edges"] = floats(*edges);
    }
    return json;
}
Attrib read_render_mode(const JsonValue& json, const ObjectTable&) {
    const RenderMode usual;
    return RenderModeAttrib::create(
        {floats_or(json["point_size"], usual.point_size), floats_or(json["line_width"], usual.line_width),
         json["edges"] ? std::optional(floats_or(json["edges"], 0.0f)) : std::nullopt,
         floats_or(json["edge_color"], usual.edge_color)});
}

Json write(const ShellAttrib& attrib, ObjectTable& objects) {
    return {{"state", write_state(attrib.get_state(), objects)}};
}
Attrib read_shell(const JsonValue& json, const ObjectTable& objects) {
    return ShellAttrib::create(read_state(json["state"], objects, true));
}

Json write(const EffectAttrib& attrib, ObjectTable& objects) {
    Json stack = no_items;
    for (const auto& [effect, overrides] : attrib.get_effects()) {
        stack.push_back(
            {{"effect", intern(objects.effects, effect)}, {"overrides", write_values(overrides, objects)}});
    }
    return {{"stack", stack}};
}
AppliedEffect read_applied_effect(const JsonValue& json, const ObjectTable& objects) {
    const JsonValue reference = json["effect"];
    const std::shared_ptr<Effect>& effect = object_at(objects.effects, reference);
    return {effect, read_values(json["overrides"], *effect, objects)};
}
Attrib read_effects(const JsonValue& json, const ObjectTable& objects) {
    std::vector<AppliedEffect> stack;
    for (const JsonValue& applied : json["stack"].items()) {
        stack.push_back(applied.read_object(read_applied_effect, objects));
    }
    return EffectAttrib::create(stack);
}

Json write(const ShaderAttrib& attrib, ObjectTable& objects) {
    ParamValues uniforms;
    for (const Param& param : attrib.get_effect()->get_source().params) {
        uniforms[param.name] = param.value;
    }
    return {{"vertex", attrib.get_vertex()},
            {"fragment", attrib.get_fragment()},
            {"uniforms", write_values(uniforms, objects)},
            {"margin", floats(std::get<float>(attrib.get_effect()->get_margin()))}};
}
Attrib read_shader(const JsonValue& json, const ObjectTable& objects) {
    const auto attrib = ShaderAttrib::create(json["vertex"].text(), json["fragment"].text(), {},
                                             floats_or(json["margin"], 0.0f));
    for (const auto& [name, value] : read_values(json["uniforms"], *attrib->get_effect(), objects)) {
        attrib->get_effect()->set_param(name, value);
    }
    return attrib;
}

struct Serializer {
    std::string_view name;
    const std::type_info* type;
    Json (*write)(const RenderAttrib&, ObjectTable&);
    Attrib (*read)(const JsonValue&, const ObjectTable&);
};

template <class T>
constexpr Serializer serializer_of(std::string_view name, decltype(Serializer::read) read) {
    return {name, &typeid(T),
            [](const RenderAttrib& attrib, ObjectTable& objects) {
                return write(static_cast<const T&>(attrib), objects);
            },
            read};
}

constexpr std::array attrib_serializers{serializer_of<PbrMaterialAttrib>("material", read_material_attrib),
                                        serializer_of<detail::RepaintAttrib>("repaint", read_repaint),
                                        serializer_of<TextureAttrib>("textures", read_textures),
                                        serializer_of<TexMatrixAttrib>("tex_matrix", read_tex_matrix),
                                        serializer_of<CullFaceAttrib>("cull_face", read_cull_face),
                                        serializer_of<TransparencyAttrib>("transparency", read_transparency),
                                        serializer_of<ColorScaleAttrib>("color_scale", read_color_scale),
                                        serializer_of<DepthTestAttrib>("depth_test", read_depth_test),
                                        serializer_of<TexGenAttrib>("tex_gen", read_tex_gen),
                                        serializer_of<TessellationAttrib>("tessellation", read_tessellation),
                                        serializer_of<RenderModeAttrib>("render_mode", read_render_mode),
                                        serializer_of<ShellAttrib>("shell", read_shell),
                                        serializer_of<EffectAttrib>("effects", read_effects),
                                        serializer_of<ShaderAttrib>("shader", read_shader)};

const Serializer& serializer_for(const JsonValue& attrib) {
    std::array<std::string_view, attrib_serializers.size()> names;
    std::ranges::transform(attrib_serializers, names.begin(), &Serializer::name);
    return attrib_serializers.at(attrib.blame([&] { return detail::index_of_name(attrib.key(), names); }));
}

} // namespace

Json write_state(const RenderState& state, ObjectTable& objects) {
    Json json = no_members;
    for (const Serializer& serializer : attrib_serializers) {
        if (const PrioritizedAttrib* entry = state.find(*serializer.type)) {
            Json& own = json[std::string(serializer.name)] = serializer.write(*entry->attrib, objects);
            own["priority"] = entry->priority;
        }
    }
    detail::require(json.size() == state.get_attribs().size(),
                    "the state has an attribute of a class that cannot be saved");
    return json;
}

RenderState read_state(const JsonValue& json, const ObjectTable& objects, bool is_shell) {
    RenderState state;
    for (const JsonValue& attrib : json.members()) {
        if (is_shell && attrib.key() == "shell") {
            attrib.fail("a shell cannot hold a shell");
        }
        const int priority = attrib["priority"].whole_or(0);
        const Attrib read = attrib.read_object(serializer_for(attrib).read, objects);
        state = attrib.blame([&] { return state.with_attrib(read, priority); });
    }
    return state;
}

} // namespace burnish::serializers
