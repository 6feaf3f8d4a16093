// Each class of attribute has a name, a writer and a reader.
#include "files/json_forms.hpp"

#include <burnish/core/attribs.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/core/surface_attribs.hpp>
#include <burnish/shading/pbr_material_attrib.hpp>

#include <fmt/format.h>

namespace burnish::forms {
namespace {

using Attrib = std::shared_ptr<const RenderAttrib>;

template <class T> Json floats(const T& value) { return write_floats(detail::floats_of(value)); }

template <class T> T floats(const Json& object, const char* key, T value) {
    if (object.contains(key)) {
        read_floats(object[key], {reinterpret_cast<float*>(&value), detail::float_count<T>});
    }
    return value;
}

int whole_or(const Json& object, const char* key, int otherwise) {
    return object.contains(key) ? whole(object[key]) : otherwise;
}

Json write(const PbrMaterialAttrib& attrib, Shelf& shelf) {
    return {{"material", shelve(shelf.materials, attrib.get_material())}};
}
Attrib read_material_attrib(const Json& json, const Shelf& shelf) {
    return PbrMaterialAttrib::create(unshelve(shelf.materials, json.at("material")));
}

Json write(const TextureAttrib& attrib, Shelf& shelf) {
    Json json{{"stages", no_members}};
    for (const auto& [stage, texture, priority] : attrib.get_bindings()) {
        json["stages"][std::string(to_string(stage.mode))] = {
            {"texture", shelve(shelf.textures, texture)},
            {"texcoord", std::visit([](const auto& set) { return Json(set); }, stage.texcoord)},
            {"priority", priority}};
    }
    if (const std::optional<int> priority = attrib.get_off_priority()) {
        json["off"] = *priority;
    }
    return json;
}
Attrib read_textures(const Json& json, const Shelf& shelf) {
    auto attrib = json.contains("off") ? TextureAttrib::off(whole(json["off"])) : TextureAttrib::create();
    for (const auto& [mode, map] : member(json, "stages", no_members).items()) {
        using Texcoord = TextureStage::Texcoord;
        const bool is_named = map.contains("texcoord") && map["texcoord"].is_string();
        const Texcoord set =
            is_named ? Texcoord(map["texcoord"].get<std::string>()) : Texcoord(whole_or(map, "texcoord", 0));
        attrib = attrib->with_texture({{from_string<StageMode>(mode), set},
                                       unshelve(shelf.textures, map.at("texture")),
                                       whole_or(map, "priority", 0)});
    }
    return attrib;
}

Json write(const TexMatrixAttrib& attrib, Shelf&) {
    Json json{{"stages", no_members}};
    for (const StageMode mode : enumerators<StageMode>()) {
        if (const std::optional<glm::mat3>& matrix = attrib.get_matrix(mode)) {
            json["stages"][std::string(to_string(mode))] = floats(*matrix);
        }
    }
    return json;
}
Attrib read_tex_matrix(const Json& json, const Shelf&) {
    std::shared_ptr<const TexMatrixAttrib> attrib;
    const Json& stages = member(json, "stages", no_members);
    for (const auto& [name, numbers] : stages.items()) {
        const auto mode = from_string<StageMode>(name);
        const glm::mat3 matrix = floats(stages, name.c_str(), glm::mat3(1));
        attrib = attrib ? attrib->with_matrix(mode, matrix) : TexMatrixAttrib::create(mode, matrix);
    }
    return attrib;
}

Json write(const CullFaceAttrib& attrib, Shelf&) { return {{"mode", to_string(attrib.get_mode())}}; }
Attrib read_cull_face(const Json& json, const Shelf&) {
    return CullFaceAttrib::create(choice(json, "mode", CullMode::AUTO));
}

Json write(const TransparencyAttrib& attrib, Shelf&) { return {{"mode", to_string(attrib.get_mode())}}; }
Attrib read_transparency(const Json& json, const Shelf&) {
    return TransparencyAttrib::create(choice(json, "mode", TransparencyMode::AUTO));
}

Json write(const ColorScaleAttrib& attrib, Shelf&) { return {{"color", floats(attrib.get_color())}}; }
Attrib read_color_scale(const Json& json, const Shelf&) {
    return ColorScaleAttrib::create(floats(json, "color", glm::vec4(1)));
}

Json write(const DepthTestAttrib& attrib, Shelf&) {
    return {{"comparison", to_string(attrib.get_comparison())}, {"write", attrib.get_write()}};
}
Attrib read_depth_test(const Json& json, const Shelf&) {
    return DepthTestAttrib::create(choice(json, "comparison", DepthTest::LESS_EQUAL),
                                   json.value("write", true));
}

Json write(const TexGenAttrib& attrib, Shelf&) {
    const auto& [mode, density, sharpness, space, axis, radius] = attrib.get_settings();
    return {{"mode", to_string(mode)},   {"density", floats(density)}, {"sharpness", floats(sharpness)},
            {"space", to_string(space)}, {"axis", to_string(axis)},    {"radius", floats(radius)}};
}
Attrib read_tex_gen(const Json& json, const Shelf&) {
    const TexGen usual;
    return TexGenAttrib::create({choice(json, "mode", usual.mode), floats(json, "density", usual.density),
                                 floats(json, "sharpness", usual.sharpness),
                                 choice(json, "space", usual.space), choice(json, "axis", usual.axis),
                                 floats(json, "radius", usual.radius)});
}

Json write(const TessellationAttrib& attrib, Shelf&) {
    return {{"level", attrib.get_settings().level},
            {"edge_length", floats(attrib.get_settings().edge_length)}};
}
Attrib read_tessellation(const Json& json, const Shelf&) {
    return TessellationAttrib::create(
        {whole_or(json, "level", Tessellation().level), floats(json, "edge_length", 0.0f)});
}

Json write(const ShellAttrib& attrib, Shelf& shelf) {
    return {{"state", write_state(attrib.get_state(), shelf)}};
}
Attrib read_shell(const Json& json, const Shelf& shelf) {
    return ShellAttrib::create(read_state(member(json, "state", no_members), shelf, true));
}

Json write(const EffectAttrib& attrib, Shelf& shelf) {
    Json stack = no_items;
    for (const auto& [effect, overrides] : attrib.get_effects()) {
        stack.push_back(
            {{"effect", shelve(shelf.effects, effect)}, {"overrides", write_values(overrides, shelf)}});
    }
    return {{"stack", stack}};
}
Attrib read_effects(const Json& json, const Shelf& shelf) {
    std::vector<AppliedEffect> stack;
    for (const Json& applied : member(json, "stack", no_items)) {
        const std::shared_ptr<Effect>& effect = unshelve(shelf.effects, applied.at("effect"));
        stack.push_back({effect, read_values(member(applied, "overrides", no_members), *effect, shelf)});
    }
    return EffectAttrib::create(stack);
}

Json write(const ShaderAttrib& attrib, Shelf& shelf) {
    ParamValues uniforms;
    for (const Param& param : attrib.get_effect()->get_source().params) {
        uniforms[param.name] = param.value;
    }
    return {{"vertex", attrib.get_vertex()},
            {"fragment", attrib.get_fragment()},
            {"uniforms", write_values(uniforms, shelf)},
            {"margin", floats(std::get<float>(attrib.get_effect()->get_margin()))}};
}
Attrib read_shader(const Json& json, const Shelf& shelf) {
    const auto attrib =
        ShaderAttrib::create(json.at("vertex").get<std::string>(), json.at("fragment").get<std::string>(), {},
                             floats(json, "margin", 0.0f));
    for (const auto& [name, value] :
         read_values(member(json, "uniforms", no_members), *attrib->get_effect(), shelf)) {
        attrib->get_effect()->set_param(name, value);
    }
    return attrib;
}

struct Form {
    std::string_view name;
    const std::type_info* type;
    Json (*write)(const RenderAttrib&, Shelf&);
    Attrib (*read)(const Json&, const Shelf&);
};

template <class T> constexpr Form form(std::string_view name, decltype(Form::read) read) {
    return {
        name, &typeid(T),
        [](const RenderAttrib& attrib, Shelf& shelf) { return write(static_cast<const T&>(attrib), shelf); },
        read};
}

constexpr std::array attrib_forms{form<PbrMaterialAttrib>("material", read_material_attrib),
                                  form<TextureAttrib>("textures", read_textures),
                                  form<TexMatrixAttrib>("tex_matrix", read_tex_matrix),
                                  form<CullFaceAttrib>("cull_face", read_cull_face),
                                  form<TransparencyAttrib>("transparency", read_transparency),
                                  form<ColorScaleAttrib>("color_scale", read_color_scale),
                                  form<DepthTestAttrib>("depth_test", read_depth_test),
                                  form<TexGenAttrib>("tex_gen", read_tex_gen),
                                  form<TessellationAttrib>("tessellation", read_tessellation),
                                  form<ShellAttrib>("shell", read_shell),
                                  form<EffectAttrib>("effects", read_effects),
                                  form<ShaderAttrib>("shader", read_shader)};

} // namespace

Json write_state(const RenderState& state, Shelf& shelf) {
    Json json = no_members;
    for (const Form& form : attrib_forms) {
        if (const PrioritizedAttrib* entry = state.find(*form.type)) {
            Json& own = json[std::string(form.name)] = form.write(*entry->attrib, shelf);
            own["priority"] = entry->priority;
        }
    }
    detail::require(json.size() == state.get_attribs().size(),
                    "the state has an attribute of a class that cannot be saved");
    return json;
}

RenderState read_state(const Json& json, const Shelf& shelf, bool is_shell) {
    RenderState state;
    for (const auto& [name, attrib] : json.items()) {
        const auto* form = std::ranges::find(attrib_forms, name, &Form::name);
        detail::require(form != attrib_forms.end() && attrib.is_object() && !(is_shell && name == "shell"),
                        fmt::format("'{}' is not an attribute that may stand here", name));
        state = state.with_attrib(form->read(attrib, shelf), whole_or(attrib, "priority", 0));
    }
    return state;
}

} // namespace burnish::forms
