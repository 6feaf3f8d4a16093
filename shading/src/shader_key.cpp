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

        const std::size_t uv_set = key.tex_gen == TexGenMode::OFF
                                       ? find_uv_set(mesh, map.stage).value_or(MapKey::no_uv_set)
                                       : MapKey::no_uv_set;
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
}

void add_effects(SurfaceKey& key, const detail::EffectStack& effects, const MeshData& mesh) {
    detail::EffectNeeds& needs = key.effects.needs;
    for (const auto& effect : effects) {
        needs.uv_sets |= effect->needs.uv_sets;
        needs.local_position |= effect->needs.local_position;
        needs.scene_color |= effect->needs.scene_color;
        needs.scene_position |= effect->needs.scene_position;
        needs.time |= effect->needs.time && effect->shapes_shadows();
        needs.view |= effect->needs.view;
        needs.derivatives |= effect->needs.derivatives;
        needs.discards |= effect->needs.discards;
        needs.emission |= effect->needs.emission;
        needs.visibility |= effect->needs.visibility;
        for (const LobeKind lobe : effect->lobes) {
            key.effects.lobes.at(index_of(lobe)) = !key.lobes.at(index_of(lobe));
        }
    }
    key.effects.digest = detail::digest_of(effects);
    key.effects.mesh_uv_sets = needs.uv_sets & ((1U << std::min<std::size_t>(mesh.uvs.size(), 8)) - 1);
}

/// A whole shader has varyings of its own, which the geometry shader could not pass on.
Stroke stroke_of(const Appearance& appearance, const MeshData& mesh) {
    if (appearance.is_edges || mesh.has_faces() || appearance.has_own_shader) {
        return appearance.is_edges ? Stroke::EDGE : Stroke::NONE;
    }
    if (mesh.mode == PrimitiveMode::POINTS) {
        return appearance.render_mode.point_size == 1 ? Stroke::NONE : Stroke::POINT;
    }
    return appearance.render_mode.line_width == 1 ? Stroke::NONE : Stroke::LINE;
}

} // namespace

bool SurfaceKey::is_see_through() const {
    return is_blended(transparency) || has(LobeKind::TRANSMISSION) || effects.needs.scene_color ||
           effects.needs.scene_position;
}

int SurfaceKey::sampler_count() const {
    int count = 0;
    for (const MapKey& map : maps) {
        count = std::max(count, map.present ? map.sampler + 1 : 0);
    }
    return count;
}

std::vector<std::uint8_t> detail::uv_sets_of(const SurfaceKey& key) {
    std::vector<std::uint8_t> sets;
    for (const MapKey& map : key.maps) {
        if (map.uv_set != MapKey::no_uv_set && std::ranges::find(sets, map.uv_set) == sets.end()) {
            sets.push_back(map.uv_set);
        }
    }
    for (std::uint8_t set = 0; key.effects.mesh_uv_sets >> set != 0; ++set) {
        if ((key.effects.mesh_uv_sets >> set & 1U) != 0 && std::ranges::find(sets, set) == sets.end()) {
            sets.push_back(set);
        }
    }
    return sets;
}

SurfaceKey PbrShaderGenerator::make_surface_key(const Appearance& appearance, const MeshData& mesh,
                                                bool skinned) {
    const PbrMaterial& material = *appearance.material;
    const bool has_no_normal = !mesh.has_faces() && !mesh.normals;
    const PbrMaterial& shape = appearance.shape();
    SurfaceKey key{.alpha_mode = shape.get_alpha_mode(),
                   .double_sided = shape.get_double_sided(),
                   .shading_model = has_no_normal || appearance.has_own_shader ? ShadingModel::UNLIT
                                                                               : material.get_shading_model(),
                   .transparency = appearance.transparency,
                   .tex_gen = appearance.maps.empty() && appearance.effects.empty() ? TexGenMode::OFF
                                                                                    : appearance.tex_gen.mode,
                   .tessellated = appearance.tessellation && mesh.has_faces(),
                   .adds_emission = has_no_normal && !appearance.has_own_shader &&
                                    material.get_shading_model() != ShadingModel::UNLIT,
                   .has_shape_material =
                       appearance.shape_material && shape.get_alpha_mode() != AlphaMode::OPAQUE,
                   .reads_only_map_alpha = appearance.reads_only_map_alpha,
                   .stroke = stroke_of(appearance, mesh)};
    detail::require(!key.tessellated || mesh.mode == PrimitiveMode::TRIANGLES,
                    "a strip or a fan of triangles cannot be tessellated");
    for (const LobeKind kind : enumerators<LobeKind>()) {
        key.lobes.at(index_of(kind)) = key.shading_model != ShadingModel::UNLIT && material.get_lobe(kind);
    }
    if (!appearance.maps.empty()) {
        add_maps(key, appearance, mesh);
    }

    if (!appearance.effects.empty()) {
        add_effects(key, appearance.effect_stack(), mesh);
    }
    detail::require(mesh.uvs.size() <= 10 || detail::uv_sets_of(key).size() <=
                                                 detail::attribute::uv_aov - detail::attribute::first_uv,
                    "the maps of one surface can read at most 10 different UV sets");
    detail::require(mesh.joint_sets.size() <= 255, "a mesh can have at most 255 sets of joints");
    key.vertex = {.faces = mesh.has_faces() && !appearance.is_edges,
                  .normals = static_cast<bool>(mesh.normals),
                  .tangents = mesh.normals && mesh.tangents && key.tex_gen == TexGenMode::OFF &&
                              (key.maps[index_of(StageMode::NORMAL)].present ||
                               key.maps[index_of(StageMode::CLEARCOAT_NORMAL)].present ||
                               key.has(LobeKind::ANISOTROPY)),
                  .colors = mesh.colors && !appearance.is_edges,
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
    if (!key.is_lit()) {
        key.pass = {.kind = pass_.kind,
                    .environment = false,
                    .tone_mapping = ToneMapping::NONE,
                    .multi_view = pass_.multi_view,
                    .labels = pass_.labels,
                    .stacked = pass_.stacked,
                    .lens = pass_.lens};
    }
    key.pass.multisampled =
        pass_.multisampled &&
        (surface.alpha_mode == AlphaMode::MASK || surface.is_see_through() || surface.stroke != Stroke::NONE);
    return key;
}

} // namespace burnish
