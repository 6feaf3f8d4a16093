#include "surface_defines.hpp"

#include <burnish/shading/detail/rows.hpp>
#include <burnish/shading/detail/uniforms.hpp>

#include "defines.hpp"
#include "effects/splice.hpp"
#include "row_macros.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace burnish {
namespace {

using shaders::Defines;

bool writes_color(const PassKey& pass) {
    return pass.kind == PassKind::COLOR || pass.kind == PassKind::BOUNCE;
}

/// Gives each factor a macro that reads it, and returns the row after the last.
int define_factors(Defines& defines, std::string_view prefix, std::span<const Factor> factors,
                   int first_row) {
    const auto layout = detail::FactorLayout::of(factors);
    for (std::size_t i = 0; i < factors.size(); ++i) {
        const std::string_view swizzle =
            std::string_view("xyzw").substr(layout.offsets[i] % 4, factors[i].width);
        defines[macro_name(prefix, factors[i].name)] =
            fmt::format("material_row({}).{}", first_row + layout.offsets[i] / 4, swizzle);
    }
    return first_row + layout.row_count;
}

void define_defaults(Defines& defines, LobeKind kind) {
    for (const Factor& factor : factors_of(kind)) {
        defines[macro_name(to_string(kind), factor.name)] =
            fmt::format("vec4({:e}).{}", fmt::join(&factor.initial.x, &factor.initial.x + 4, ", "),
                        std::string_view("xyzw", factor.width));
    }
}

void define_material(Defines& defines, const SurfaceKey& key) {
    int row = define_factors(defines, "material", PbrMaterial::factor_table(), 0);
    for (const LobeKind kind : enumerators<LobeKind>()) {
        define_if(defines, key.has(kind), macro_name("lobe", to_string(kind)).c_str());
        if (key.lobes.at(index_of(kind))) {
            row = define_factors(defines, to_string(kind), factors_of(kind), row);
        } else if (key.has(kind)) {
            define_defaults(defines, kind);
        }
    }
    defines[macro_name("alpha", to_string(key.alpha_mode))];
    defines[macro_name("transparency", to_string(key.transparency))];
    define_if(defines, is_blended(key.transparency), "BLENDED");
    define_if(defines, key.transparency != TransparencyMode::NONE, "TRANSPARENT");
    define_if(defines, key.catches_shadow, "CATCHES_SHADOW");
    define_if(defines, is_blended(key.transparency) || key.has(LobeKind::TRANSMISSION), "DITHERS_SHADOW");
    define_if(defines, key.double_sided, "DOUBLE_SIDED");
    define_if(defines, key.shading_model == ShadingModel::UNLIT, "UNLIT");
    define_if(defines, key.adds_emission, "ADDS_EMISSION");
    define_if(defines, key.reads_only_map_alpha, "READS_ONLY_MAP_ALPHA");
}

/// The coordinates that pass from the vertices to the fragments. Those that are equal share a varying.
class UvVaryings {
public:
    explicit UvVaryings(const SurfaceKey& key) : sets_(detail::uv_sets_of(key)) {}

    /// The fragment's name for a set, with the transform at that row if it is not negative.
    std::string get(std::uint8_t set, int transform_row = -1) {
        const auto attribute = std::ranges::find(sets_, set);
        std::string value =
            attribute == sets_.end() ? "vec2(0.0)" : fmt::format("in_uvs[{}]", attribute - sets_.begin());
        if (transform_row >= 0) {
            value = fmt::format("transform_uv({}, {})", value, transform_row);
        }
        const auto number = std::ranges::find(values_, value) - values_.begin();
        if (number == std::ssize(values_)) {
            values_.push_back(value);
        }
        return fmt::format("point.uv{}", number);
    }

    void define(Defines& defines) const {
        if (!sets_.empty()) {
            defines["UV_SET_COUNT"] = std::to_string(sets_.size());
        }
        for (std::size_t i = 0; i < sets_.size(); ++i) {
            defines["READ_UV_SETS"] += fmt::format("in_uvs[{}] = read_uv({}, index); ", i, sets_[i]);
        }
        defines["UV_VARYING_COUNT"] = std::to_string(values_.size());
        for (std::size_t i = 0; i < values_.size(); ++i) {
            defines["UV_VARYINGS"] += fmt::format("SMOOTH(vec2, uv{}) ", i);
            defines["WRITE_UVS"] += fmt::format("point.uv{} = {}; ", i, values_[i]);
        }
    }

private:
    std::vector<std::uint8_t> sets_;
    std::vector<std::string> values_;
};

/// The macros that sample one map, whose UV transform is at `row` unless that is negative. Returns the last
/// arguments of `tangent_frame` for it.
std::string define_map(Defines& defines, const SurfaceKey& key, StageMode mode, int row, UvVaryings& uvs) {
    const MapKey& map = key.maps.at(index_of(mode));
    const bool is_projected = key.tex_gen != TexGenMode::OFF;
    const std::string uv = is_projected ? "" : uvs.get(map.uv_set, row);
    const std::string derivatives = is_projected ? "generated.derivatives[0], generated.derivatives[1]"
                                                 : fmt::format("{0}_dx, {0}_dy", uv);
    const std::string place = is_projected ? std::to_string(row) : fmt::format("{}, {}", uv, derivatives);
    defines[macro_name("source", to_string(mode))] = fmt::format("maps[{}], {}", map.sampler, place);
    defines[macro_name("map", to_string(mode))] = fmt::format("read_map(maps[{}], {})", map.sampler, place);
    if (mode == StageMode::MODULATE && key.alpha_mode == AlphaMode::MASK && !is_projected) {
        defines["MASK_MAP"] = fmt::format("maps[{}]", map.sampler);
        defines["MASK_UV"] = uv.substr(uv.find('.') + 1);
    }
    return row < 0 ? derivatives + ", mat2(1.0)"
                   : fmt::format("{}, mat2(uv_matrix(point.node_row + NODE_ROWS + {}))", derivatives, row);
}

void define_maps(Defines& defines, const SurfaceKey& key, UvVaryings& uvs) {
    const bool is_projected = key.tex_gen != TexGenMode::OFF;
    const bool has_lobes =
        std::ranges::any_of(enumerators<LobeKind>(), [&](LobeKind kind) { return key.has(kind); });
    int rows = 0;
    std::string first_frame;
    for (const StageMode mode : enumerators<StageMode>()) {
        const MapKey& map = key.maps.at(index_of(mode));
        if (mode > StageMode::SPECULAR_GLOSSINESS && has_lobes) {
            defines[macro_name("sample", to_string(mode))] =
                map.present ? macro_name("map", to_string(mode)) : "vec4(1.0)";
        }
        if (!map.present) {
            continue;
        }
        const int row = map.transformed ? std::exchange(rows, rows + 2) : -1;
        const std::string frame = define_map(defines, key, mode, row, uvs);
        defines["MAP_COUNT"] = std::to_string(key.sampler_count());
        if (needs_tangents(mode)) {
            defines[macro_name("frame", to_string(mode))] = frame;
            first_frame = first_frame.empty() ? frame : first_frame;
        }
    }
    if (key.has(LobeKind::ANISOTROPY)) { // Without a map of its own, it follows the normal map.
        const char* plain = key.vertex.first_uvs ? "point.first_uv_dx, point.first_uv_dy, mat2(1.0)"
                                                 : "point.position_dx.xy, point.position_dy.xy, mat2(1.0)";
        defines.try_emplace("FRAME_ANISOTROPY", first_frame.empty() ? plain : first_frame);
    }
    define_if(defines, is_projected, "TEX_GEN");
    define_if(defines, is_projected, macro_name("tex_gen", to_string(key.tex_gen)).c_str());
    define_if(defines, is_projected || key.effects.needs.local_position, "HAS_LOCAL_POSITION");
    define_if(defines,
              is_projected || key.has_effects() || key.has(LobeKind::ANISOTROPY) || !first_frame.empty(),
              "HAS_FRAMES");
}

void define_effects(Defines& defines, const ShaderKey& key, const detail::EffectStack& effects,
                    UvVaryings& uvs) {
    const detail::EffectNeeds& needs = key.surface.effects.needs;
    defines["HAS_EFFECTS"];
    for (std::uint8_t set = 0; set < 8; ++set) {
        const std::string field = set == 0 ? "uv" : fmt::format("uv{}", set);
        if (const bool is_read = (needs.uv_sets >> set & 1U) != 0; is_read || set == 0) {
            defines["HOOK_UV_FIELDS"] += fmt::format("vec2 {}; ", field);
            defines["READ_HOOK_UVS(to)"] +=
                fmt::format("to.{} = {}; ", field, is_read ? uvs.get(set) : "vec2(0.0)");
        }
    }
    define_if(defines, key.is_lit(), "LIT");
    define_if(defines, needs.derivatives, "HOOKS_TAKE_DERIVATIVES");
    define_if(defines, writes_color(key.pass), "RUNS_FINISH_HOOKS");
    define_if(defines, needs.scene_color && key.pass.kind == PassKind::COLOR, "READS_SCENE_COLOR");
    define_if(defines, needs.scene_position && key.pass.kind == PassKind::COLOR, "READS_SCENE_POSITION");
    define_if(defines, key.surface.sampler_count() + texture_count(effects) > detail::max_samplers,
              "HAS_PACKED_MAPS");
}

void define_vertex(Defines& defines, const VertexKey& key, int pose_row) {
    define_if(defines, key.faces, "HAS_FACES");
    define_if(defines, key.normals, "HAS_NORMALS");
    define_if(defines, key.tangents, "HAS_TANGENTS");
    define_if(defines, key.colors, "HAS_COLORS");
    define_if(defines, key.first_uvs, "HAS_FIRST_UVS");
    if (key.skinned || key.morphed_arrays > 0) {
        defines["DEFORMED"];
        defines["POSE_ROW"] = std::to_string(pose_row);
    }
    if (key.skinned) {
        defines["JOINT_SETS"] = std::to_string(key.joint_sets);
    }
    if (key.morphed_arrays > 0) {
        defines["MORPH_STRIDE"] = std::to_string(key.morphed_arrays);
        defines["FIRST_MORPH_TEXEL"] = std::to_string(2 * key.joint_sets);
        define_if(defines, key.morphed_arrays >= 2 && key.normals, "MORPHS_NORMALS");
        define_if(defines, key.morphed_arrays >= 3 && key.tangents, "MORPHS_TANGENTS");
    }
}

} // namespace

Defines surface_defines(const ShaderKey& key, const detail::EffectStack& effects) {
    const SurfaceKey& surface = key.surface;
    const auto rows = detail::ExtraRows::of(surface);
    Defines defines = pass_defines(key.pass);
    defines.merge(row_macros());
    UvVaryings uvs(surface);
    define_material(defines, surface);
    define_maps(defines, surface, uvs);
    define_vertex(defines, surface.vertex, rows.params + row_count(effects));
    if (surface.tex_gen != TexGenMode::OFF) {
        defines["TEX_GEN_ROW"] = std::to_string(rows.tex_gen);
    }
    if (surface.stroke != Stroke::NONE) {
        defines["STROKE_ROW"] = std::to_string(rows.stroke);
        defines[macro_name("stroke", to_string(surface.stroke))];
    }
    if (surface.has_shape_material) {
        defines["SHAPE_ROW"] = std::to_string(rows.shape);
    }
    if (surface.tessellated) {
        defines["TESSELLATED"];
        defines["FIRST_TRIANGLE_UNIFORM"] = std::to_string(detail::first_triangle_uniform);
        defines["TESSELLATION_ROW"] = std::to_string(rows.tessellation);
    }
    if (!effects.empty()) {
        define_effects(defines, key, effects, uvs);
    }
    uvs.define(defines);
    return defines;
}

std::vector<detail::Hook> fragment_hooks(const ShaderKey& key) {
    using enum detail::Hook;
    if (key.is_lit()) {
        return {SURFACE, CLIP, LIGHT, FINISH};
    }
    return writes_color(key.pass) ? std::vector{SURFACE, CLIP, FINISH} : std::vector{SURFACE, CLIP};
}

bool hides_back_of_volume(const ShaderKey& key) {
    return key.surface.double_sided && key.surface.has(LobeKind::TRANSMISSION) &&
           key.surface.has(LobeKind::VOLUME) && key.pass.kind != PassKind::SHADOW;
}

void define_aovs(Defines& defines, const PassKey& pass, AovTargets targets) {
    int number = 0;
    for (const Output output : enumerators<Output>()) {
        if (!pass.labels.at(index_of(output)) || is_flow(output)) {
            continue;
        }
        const auto [channels, type] = format_of(output);
        const std::string_view prefix = type == PixelType::UINT32 ? "u" : type == PixelType::INT32 ? "i" : "";
        const std::string_view name = to_string(output);
        const std::string_view integer = type == PixelType::UINT32 ? "uint" : "int";
        const std::string variable = fmt::format(
            "{} out_{}; ", prefix.empty() ? detail::names("float", "vec2", "vec3").at(channels - 1) : integer,
            name);
        defines[macro_name("output", name)];
        if (targets == AovTargets::ATTACHMENTS) {
            defines["OUTPUT_DECLARATIONS"] += fmt::format("layout(location = {}) out {}", number++, variable);
            continue;
        }
        defines["OUTPUT_DECLARATIONS"] +=
            fmt::format("layout(binding = {}) writeonly uniform {}image2DArray image_{}; {}", ++number,
                        prefix, name, variable);
        defines["STORE_OUTPUTS(texel)"] +=
            fmt::format("imageStore(image_{0}, texel, {1}vec4(out_{0}{2})); ", name, prefix,
                        detail::names("", ", 0, 0", ", 0").at(channels - 1));
    }
}

// One for each smooth member in mesh/varyings.inc.
int count_captured_rows(const Defines& defines) {
    const auto count = [&](const char* name) { return static_cast<int>(defines.count(name)); };
    return 1 + count("HAS_NORMALS") + count("HAS_TANGENTS") + count("HAS_COLORS") + count("HAS_FIRST_UVS") +
           2 * count("HAS_LOCAL_POSITION") + std::stoi(defines.at("UV_VARYING_COUNT"));
}

std::string splice_hooks(const SurfaceKey& key, const detail::EffectStack& effects,
                         std::vector<detail::Hook> hooks) {
    return effects.empty()
               ? ""
               : splice(effects, {std::move(hooks), detail::ExtraRows::of(key).params, key.sampler_count()});
}

ShaderSource make_vertex_stages(const SurfaceKey& key, const detail::EffectStack& effects,
                                const Defines& defines, const Defines& for_last_stage) {
    Defines last = for_last_stage;
    last.insert(defines.begin(), defines.end());
    const std::string hooks = splice_hooks(key, effects, {detail::Hook::VERTEX});
    if (!key.tessellated) {
        return {.vertex = shaders::assemble("mesh/mesh.vert", last) + hooks, .fragment = {}};
    }
    return {.vertex = shaders::assemble("mesh/mesh.vert", defines),
            .fragment = {},
            .control = shaders::assemble("mesh/mesh.tesc", defines),
            .evaluation = shaders::assemble("mesh/mesh.tese", last) + hooks};
}

} // namespace burnish
