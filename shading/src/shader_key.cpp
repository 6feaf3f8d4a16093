// From a state's structure to its key.
#include <burnish/core/detail/require.hpp>
#include <burnish/shading/detail/rows.hpp>
#include <burnish/shading/detail/uniforms.hpp>
#include <burnish/shading/pbr_shader_generator.hpp>

#include <algorithm>

namespace burnish {
namespace {

void add_maps(SurfaceKey& key, const Appearance& appearance, const MeshData& mesh) {
    std::uint8_t samplers = 0;
    const Texture* metallic_roughness = nullptr;
    for (const Map& map : appearance.maps) {
        const StageMode mode = map.stage.mode;
        if (key.shading_model == ShadingModel::UNLIT && mode != StageMode::MODULATE) {
            continue;
        }
        if (needs_tangents(mode) && !mesh.has_faces() && !mesh.tangents) {
            continue;
        }

        const std::size_t uv_set = find_uv_set(mesh, map.stage).value_or(MapKey::no_uv_set);
        detail::require(uv_set <= MapKey::no_uv_set, "a map can read only the first 255 UV sets");
        // One sampler for both lets the driver merge their reads.
        const bool combined = mode == StageMode::OCCLUSION && map.texture.get() == metallic_roughness;
        if (mode == StageMode::METALLIC_ROUGHNESS) {
            metallic_roughness = map.texture.get();
        }
        key.maps.at(index_of(mode)) = {
            .present = true,
            .sampler = combined ? key.maps[index_of(StageMode::METALLIC_ROUGHNESS)].sampler : samplers++,
            .uv_set = static_cast<std::uint8_t>(uv_set),
            .transformed = map.uv_matrix.has_value()};
    }
    detail::require(detail::uv_sets_of(key).size() <=
                        detail::attribute::labelled_uv - detail::attribute::first_uv,
                    "the maps of one surface can read at most 10 different UV sets");
}

} // namespace

std::vector<std::uint8_t> detail::uv_sets_of(const SurfaceKey& key) {
    std::vector<std::uint8_t> sets;
    for (const MapKey& map : key.maps) {
        if (map.uv_set != MapKey::no_uv_set && std::ranges::find(sets, map.uv_set) == sets.end()) {
            sets.push_back(map.uv_set);
        }
    }
    return sets;
}

SurfaceKey PbrShaderGenerator::make_surface_key(const Appearance& appearance, const MeshData& mesh,
                                                bool skinned) {
    const PbrMaterial& material = *appearance.material;
    const bool has_no_normal = !mesh.has_faces() && !mesh.normals;
    SurfaceKey key{.alpha_mode = material.get_alpha_mode(),
                   .double_sided = material.get_double_sided(),
                   .shading_model = has_no_normal ? ShadingModel::UNLIT : material.get_shading_model(),
                   .transparency = appearance.transparency};
    for (const LobeKind kind : enumerators<LobeKind>()) {
        key.lobes.at(index_of(kind)) = key.shading_model != ShadingModel::UNLIT && material.get_lobe(kind);
    }
    if (!appearance.maps.empty()) {
        add_maps(key, appearance, mesh);
    }

    detail::require(mesh.joint_sets.size() <= 255, "a mesh can have at most 255 sets of joints");
    key.vertex = {.faces = mesh.has_faces(),
                  .normals = static_cast<bool>(mesh.normals),
                  .tangents = mesh.normals && mesh.tangents &&
                              (key.maps[index_of(StageMode::NORMAL)].present ||
                               key.maps[index_of(StageMode::CLEARCOAT_NORMAL)].present ||
                               key.has(LobeKind::ANISOTROPY)),
                  .colors = static_cast<bool>(mesh.colors),
                  .first_uvs = !mesh.uvs.empty(),
                  .joint_sets = static_cast<std::uint8_t>(mesh.joint_sets.size()),
                  .skinned = skinned && !mesh.joint_sets.empty(),
                  .morphed_arrays = static_cast<std::uint8_t>(detail::morphed_array_count(mesh))};
    return key;
}

// What a shader does not depend on is left at its default, so that equal sources have equal keys.
ShaderKey PbrShaderGenerator::make_key(const SurfaceKey& surface) const {
    ShaderKey key{surface, pass_};
    key.surface.vertex.first_uvs =
        surface.vertex.first_uvs && (pass_.labels[index_of(Output::UV)] || surface.has(LobeKind::ANISOTROPY));
    if (pass_.kind == PassKind::LABELS || pass_.kind == PassKind::SHADOW ||
        surface.shading_model == ShadingModel::UNLIT) {
        key.pass = {.kind = pass_.kind,
                    .environment = false,
                    .tone_mapping = ToneMapping::NONE,
                    .multi_view = pass_.multi_view,
                    .labels = pass_.labels,
                    .gathers = pass_.gathers};
    }
    return key;
}

} // namespace burnish
