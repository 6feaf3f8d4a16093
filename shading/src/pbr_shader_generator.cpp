// From a key to GLSL. All that is written here is macros, in front of the fixed files in shaders/mesh/.
#include <burnish/shading/pbr_shader_generator.hpp>

#include <burnish/shading/detail/rows.hpp>
#include <burnish/shading/detail/uniforms.hpp>

#include "defines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace burnish {
namespace {

using shaders::Defines;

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

void define_material(Defines& defines, const SurfaceKey& key) {
    int row = define_factors(defines, "material", PbrMaterial::factor_table(), 0);
    for (const LobeKind kind : enumerators<LobeKind>()) {
        if (key.lobes.at(index_of(kind))) {
            defines[macro_name("lobe", to_string(kind))];
            row = define_factors(defines, to_string(kind), factors_of(kind), row);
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
}

/// Gives each map a macro that samples it, and returns how many extra rows their transforms take. Maps that
/// read the same untransformed UVs share a varying.
int define_maps(Defines& defines, const SurfaceKey& key) {
    const std::vector<std::uint8_t> sets = detail::uv_sets_of(key);
    std::vector<std::string> varyings;
    int rows = 0;
    int samplers = 0;
    for (const StageMode mode : enumerators<StageMode>()) {
        const MapKey& map = key.maps.at(index_of(mode));
        if (mode > StageMode::SPECULAR_GLOSSINESS && std::ranges::count(key.lobes, true) > 0) {
            defines[macro_name("sample", to_string(mode))] =
                map.present ? macro_name("map", to_string(mode)) : "vec4(1.0)";
        }
        if (!map.present) {
            continue;
        }
        std::string uv = map.uv_set == MapKey::no_uv_set
                             ? "vec2(0.0)"
                             : fmt::format("in_uvs[{}]", std::ranges::find(sets, map.uv_set) - sets.begin());
        if (map.transformed) {
            uv = fmt::format("transform_uv({}, extra_row + {})", uv, rows);
            rows += 2;
        }
        const auto varying = std::ranges::find(varyings, uv) - varyings.begin();
        if (varying == std::ssize(varyings)) {
            varyings.push_back(uv);
        }
        samplers = std::max(samplers, map.sampler + 1);
        defines[macro_name("map", to_string(mode))] =
            fmt::format("read_map(maps[{}], point.uvs[{}])", map.sampler, varying);
        if (needs_tangents(mode) && !defines.contains("FRAME_UV")) {
            defines["FRAME_UV"] = fmt::format("point.uvs[{}]", varying);
        }
    }
    if (key.has(LobeKind::ANISOTROPY)) {
        defines.try_emplace("FRAME_UV", key.vertex.first_uvs ? "point.first_uv" : "point.position.xy");
    }
    if (!sets.empty()) {
        defines["UV_SET_COUNT"] = std::to_string(sets.size());
    }
    if (!varyings.empty()) {
        defines["MAP_COUNT"] = std::to_string(samplers);
        defines["UV_COUNT"] = std::to_string(varyings.size());
        defines["UV_VALUES"] = fmt::format("{}", fmt::join(varyings, ", "));
    }
    return rows;
}

void define_labels(Defines& defines, const PassKey& pass) {
    std::string& declarations = defines["OUTPUT_DECLARATIONS"];
    int location = 0;
    for (const Output output : enumerators<Output>()) {
        if (!pass.labels.at(index_of(output))) {
            continue;
        }
        const auto [channels, type] = format_of(output);
        const std::string_view integer = type == PixelType::UINT32 ? "uint" : "int";
        declarations += fmt::format(
            "layout(location = {}) out {} out_{}; ", location++,
            type == PixelType::FLOAT32 ? detail::names("float", "vec2", "vec3").at(channels - 1) : integer,
            to_string(output));
        defines[macro_name("output", to_string(output))];
    }
    defines["SOLID_OR_ABSENT"];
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

ShaderSource PbrShaderGenerator::make_source(const ShaderKey& key) {
    constexpr auto fragment_files =
        detail::names("mesh/mesh.frag", "mesh/labels.frag", "mesh/shadow.frag", "mesh/mesh.frag");
    Defines defines = pass_defines(key.pass);
    define_material(defines, key.surface);
    define_vertex(defines, key.surface.vertex, define_maps(defines, key.surface));
    if (key.pass.kind == PassKind::LABELS) {
        define_labels(defines, key.pass);
    }
    return {.vertex = shaders::assemble("mesh/mesh.vert", defines),
            .fragment =
                shaders::assemble(fragment_files.at(static_cast<std::size_t>(key.pass.kind)), defines)};
}

GeneratedShader PbrShaderGenerator::generate(const RenderState& net_state, const Mesh& mesh,
                                             bool skinned) const {
    const ShaderKey key = make_key(make_surface_key(Appearance::of(net_state), *mesh.get_data(), skinned));
    return {key, make_source(key)};
}

} // namespace burnish
