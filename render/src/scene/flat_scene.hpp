/// A scene as the passes see it: flat arrays and immutable data, with no way back to an editable object.
#pragma once

#include "scene/tracked_array.hpp"
#include "scene/view.hpp"

#include <burnish/core/bounds.hpp>
#include <burnish/core/mesh.hpp>
#include <burnish/shading/detail/packed_maps.hpp>
#include <burnish/shading/detail/rows.hpp>
#include <burnish/shading/shader_key.hpp>

#include <glm/matrix.hpp>

#include <atomic>
#include <memory>
#include <vector>

namespace burnish {

using detail::SampledImage;

/// Tells a later step that what it has kept is out of date. No two are alike, and none is 0.
using Version = std::uint64_t;

inline Version next_version() {
    static std::atomic<Version> last{0};
    return ++last;
}

/// An index into one of a flat scene's arrays. It stays the same for as long as its entry is in use.
using Slot = std::uint32_t;
inline constexpr Slot no_slot = ~0U;

/// The program, textures and raster state that one multi-draw shares.
struct DrawGroup {
    SurfaceKey key;
    std::vector<SampledImage> images; ///< One for each of the key's samplers, and then the effects' textures.
    detail::EffectStack effects;
    CullMode cull = CullMode::BACK;
    DepthTest depth_test = DepthTest::LESS_EQUAL;
    bool writes_depth = true;
    bool is_shell = false;
    int tessellation_level = 1; ///< The most parts into which an edge is cut.
    Version version = 0;        ///< 0 in a free slot.
};

inline bool reads_scene_color(const DrawGroup& group) {
    return group.key.has(LobeKind::TRANSMISSION) || group.key.effects.needs.scene_color;
}
inline bool reads_scene_depth(const DrawGroup& group) { return group.key.effects.needs.scene_position; }
/// Whether it looks at the opaque scene, and so is drawn after that.
inline bool is_refractive(const DrawGroup& group) {
    return reads_scene_color(group) || reads_scene_depth(group);
}
/// Whether the shadow of such a surface depends on its material and textures, and not on its mesh alone.
inline bool shapes_shadows(const SurfaceKey& key) {
    return key.alpha_mode != AlphaMode::OPAQUE || key.transparency != TransparencyMode::NONE ||
           key.has(LobeKind::TRANSMISSION) || key.has_effects();
}

inline bool has_whole_shader(const DrawGroup& group) {
    return !group.effects.empty() && group.effects.front()->has(detail::Hook::FRAGMENT_SHADER);
}
inline bool hooks_read_scene(const DrawGroup& group) {
    return group.key.effects.needs.scene_color || group.key.effects.needs.scene_position;
}
inline bool is_depth_tested(const DrawGroup& group) {
    return group.depth_test == DepthTest::LESS_EQUAL || group.depth_test == DepthTest::LESS;
}
/// Whether depth peeling orders it. Any other see-through surface is drawn over all the layers.
inline bool is_layered(const DrawGroup& group) {
    return group.key.is_see_through() && is_depth_tested(group);
}
/// Whether its fragments of alpha 1 can be found without their colour, and then hide what lies behind them.
inline bool may_be_solid(const DrawGroup& group) {
    return group.key.transparency == TransparencyMode::ALPHA && group.depth_test == DepthTest::LESS_EQUAL &&
           !is_refractive(group) && !group.key.has_effects() && !group.key.catches_shadow;
}
/// Whether a camera ray can stand in for drawing it. At the best quality, the rest are rasterised over the
/// traced picture.
inline bool is_traceable(const DrawGroup& group) {
    return group.key.vertex.faces && !group.is_shell && is_depth_tested(group) && !has_whole_shader(group) &&
           !hooks_read_scene(group);
}

inline bool has_vertex_hook(const DrawGroup& group) {
    return std::ranges::any_of(group.effects,
                               [](const auto& effect) { return effect->has(detail::Hook::VERTEX); });
}
/// Whether it can be shaded from fragments, below the best quality. The rest are drawn forward: what blends
/// or reads the scene, and effects that need a rasteriser's derivatives, or move vertices for each view.
inline bool is_deferrable(const DrawGroup& group) {
    const detail::EffectNeeds& needs = group.key.effects.needs;
    const bool has_own_textures = std::ssize(group.images) > group.key.sampler_count();
    return is_traceable(group) && group.key.transparency == TransparencyMode::NONE && !is_refractive(group) &&
           group.writes_depth && !needs.derivatives && !has_own_textures &&
           !(needs.view && has_vertex_hook(group));
}

/// A mesh in a draw group. Its instances are one command of a multi-draw.
struct Primitive {
    std::shared_ptr<const MeshData> mesh;
    Slot group = no_slot;
    Version version = 0; ///< 0 in a free slot.
    Bounds box{};        ///< The mesh's bounds before skinning and morphing.
    bool was_updated = false;
};

/// Among many worlds, the number of the nearest listed node at or above something.
using Leader = std::int32_t;
inline constexpr Leader no_leader = -1;

/// A node with a mesh.
struct Instance {
    Bounds bounds; ///< In the world.
    Slot primitive = no_slot;
    std::uint32_t row = 0; ///< The first row of its `NodeRecord`.
    bool mirrored = false;
    bool casts_shadow = false;
    bool is_stroked = false; ///< Wide points or lines, which may reach past `bounds` and so are never culled.
    Leader leader = no_leader;

    bool may_be_visible_in(const Frustum& frustum) const { return is_stroked || frustum.may_see(bounds); }
};

struct FlatLight {
    LightValues values;
    glm::mat4 world;
    bool casts_shadow;
    Leader leader = no_leader;
    bool is_leader = false;

    bool operator==(const FlatLight&) const = default;
};

struct FlatScene {
    /// All its places are relative to this one, which its first row holds too. It is 0 unless the scene is
    /// seen far from the world's origin.
    glm::dvec3 origin{0};
    std::vector<DrawGroup> groups;
    std::vector<Primitive> primitives;
    std::vector<Instance> instances;
    /// The instances in use, in the order of a walk of the graph. Slots depend on past edits and this order
    /// does not, so it settles every tie.
    std::vector<Slot> order;
    TrackedArray<detail::Row> rows;

    Bounds bounds;
    Bounds caster_bounds;
    std::uint64_t triangles = 0;
    bool blends = false;      ///< Whether any draw group is blended.
    bool reads_color = false; ///< Whether any draw group reads the scene colour.
    bool reads_depth = false; ///< Whether any draw group reads the scene depth.
    bool shadows_follow_time = false;
    bool is_traceable = true;  ///< Whether every draw group is traceable.
    bool is_deferrable = true; ///< Whether every draw group is deferrable.

    std::vector<FlatLight> lights; ///< Sorted by kind.
    glm::ivec3 light_counts{0};    ///< By kind.
    std::uint32_t light_row = 0;

    Version bindings_version = next_version();  ///< Changes with any draw group or primitive.
    Version grouping_version = next_version();  ///< Changes with which instances may share a draw.
    Version instances_version = next_version(); ///< Changes with anything that a draw list depends on.
    Version casters_version = next_version();   ///< Changes with anything that shapes a shadow.
    Version lights_version = next_version();

    const MeshData& mesh_of(const Instance& instance) const { return *primitives[instance.primitive].mesh; }
    detail::NodeRecord record_at(std::uint32_t row) const {
        return detail::record_in<detail::NodeRecord>(&rows.values()[row]);
    }
    detail::NodeRecord record_of(const Instance& instance) const { return record_at(instance.row); }
    glm::mat4 matrix_of(const Instance& instance) const { return record_of(instance).world_matrix(); }
    const DrawGroup& group_of(const Instance& instance) const {
        return groups[primitives[instance.primitive].group];
    }
};

/// Whether the triangles must be taken as the vertex stages leave them, since a mesh and a matrix are not
/// enough.
bool needs_posing(const DrawGroup& group, const MeshData& mesh);
/// An instance also needs posing if its matrix has no inverse, since rays cannot enter its local space.
bool needs_posing(const FlatScene& scene, const Instance& instance);
/// Whether a ray can be taken into the matrix's local space with useful precision.
bool is_invertible(const glm::dmat3& linear);

/// Whether the two differ in their rows alone, so that they can lie in one stack.
bool are_alike(const FlatScene& a, const FlatScene& b);

} // namespace burnish
