/// A scene as the passes see it: flat arrays and immutable data, with no way back to an editable object.
#pragma once

#include "scene/tracked_array.hpp"

#include <burnish/core/bounds.hpp>
#include <burnish/core/mesh.hpp>
#include <burnish/shading/detail/packed_maps.hpp>
#include <burnish/shading/detail/rows.hpp>
#include <burnish/shading/shader_key.hpp>

#include <memory>
#include <vector>

namespace burnish {

using detail::SampledImage;

/// What nodes must share, besides their handedness, to be one draw call.
struct DrawGroup {
    std::shared_ptr<const MeshData> mesh;
    SurfaceKey key;
    std::vector<SampledImage> images; ///< One for each of the key's samplers, and then the effects' textures.
    CullMode cull;
    DepthTest depth_test;
    bool writes_depth;
    bool is_shell;
    detail::EffectStack effects;
};

inline bool reads_scene_color(const DrawGroup& group) {
    return group.key.has(LobeKind::TRANSMISSION) || group.key.effects.needs.scene_color;
}
inline bool reads_scene_depth(const DrawGroup& group) { return group.key.effects.needs.scene_position; }
/// Whether it looks at the opaque scene, and so comes after that.
inline bool is_refractive(const DrawGroup& group) {
    return reads_scene_color(group) || reads_scene_depth(group);
}

/// A node with a mesh.
struct Instance {
    Bounds bounds; ///< In the world.
    std::uint32_t group = 0;
    std::uint32_t row = 0;
    bool mirrored = false;
    bool casts_shadow = true;
};

struct FlatLight {
    LightValues values;
    glm::mat4 world;
    bool casts_shadow;

    bool operator==(const FlatLight&) const = default;
};

struct FlatScene {
    std::vector<DrawGroup> groups;
    std::vector<Instance> drawables;
    TrackedArray<detail::Row> rows;
    Bounds bounds;
    Bounds caster_bounds;
    std::uint64_t triangles = 0;
    bool blends = false;
    bool reads_color = false; ///< Whether any group does.
    bool reads_depth = false;
    bool shadows_follow_time = false;
    std::vector<FlatLight> lights; ///< Sorted by kind.
    glm::ivec3 light_counts{0};    ///< By kind.
    std::uint32_t light_row = 0;

    // Each rises when that array changes, which tells later steps to redo what they keep.
    std::uint64_t groups_version = 0;
    std::uint64_t drawables_version = 0;
    std::uint64_t grouping_version = 0; ///< Which drawables may share a draw call.
    std::uint64_t lights_version = 0;
    std::uint64_t casters_version = 0; ///< Anything that could change the shape of a shadow.
};

} // namespace burnish
