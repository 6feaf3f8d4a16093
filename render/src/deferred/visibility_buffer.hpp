#pragma once

#include "deferred/id_rasterizer.hpp"
#include "gpu/scene_stack.hpp"
#include "plan/view_batch.hpp"

namespace burnish {

/// The inputs of a search for fragments, by rays or by the visibility buffer.
struct FragmentSearch {
    const ViewBatch& batch;
    std::span<const RayInstance> instances;
    std::size_t bin_count;
    const SceneStack* stack; ///< Null for one scene.
    glm::vec3 anchor;
    PixelBand band;
    bool needs_count; ///< Whether the list's count and bins must be exact.
};

/// Finds fragments on the CPU, by rasterising the numbers of triangles.
class VisibilityBuffer {
public:
    void find_fragments(Gl& gl, const FragmentSearch& search, FragmentList& list);

private:
    std::vector<std::unique_ptr<IdRasterizer>> rasterizers_; ///< For each worker. They keep their memory.
};

} // namespace burnish
