#pragma once

#include "gpu/gpu_draw_list.hpp"
#include "gpu/shadow_cache.hpp"

#include <deque>

namespace burnish {

class RayScene;

/// A scene's light table, and where it has placed the shadow maps.
struct LightTable {
    /// The versions of the lights and of the casters, the two corners of the scene's bounds, the size of the
    /// maps, whether the lights differ between stacked scenes, and the cascades.
    using Inputs = std::tuple<Version, Version, glm::vec3, glm::vec3, int, bool, Cascades>;

    std::optional<Inputs> inputs;
    std::vector<View> shadow_views; ///< One for each layer of the maps.
    int shadow_map_size = 0;
    TrackedArray<detail::Row> rows;
    RowTable table;
};

/// All that a renderer keeps on the device for one scene.
struct SceneResources {
    GpuScene gpu;
    DrawOrder order;
    std::deque<GpuDrawList> visible; ///< One for each time that the scene occurs in a batch.
    GpuDrawList casters;             ///< The shadow casters of the shadow map being drawn.
    LightTable lights;
    std::shared_ptr<ShadowMaps> shadow_maps = std::make_shared<ShadowMaps>();
    std::shared_ptr<RayScene> rays; ///< Null until a ray is cast.
};

/// Null for a scene that is not stacked.
inline const SceneStack* stack_of(const Resources& resources, const SceneViews& views) {
    return views.alike.empty() ? views.worlds : &resources.trace.stack;
}

inline GLuint rows_texture(const Resources& resources, const SceneViews& views) {
    const SceneStack* stack = stack_of(resources, views);
    return stack ? stack->texture() : views.resources->gpu.rows();
}

} // namespace burnish
