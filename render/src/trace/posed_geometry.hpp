#pragma once

#include "gpu/scene_resources.hpp"

namespace burnish {

/// Some instances of one draw group after skinning, morphing, tessellation and vertex hooks, as separate
/// triangles in the world less the anchor.
struct PosedGeometry {
    struct Part {
        std::uint32_t first_corner = 0;
        std::shared_ptr<const MeshData> mesh; ///< The positions alone, for its BVH.
    };

    StorageBuffer corners; ///< As shaders/mesh/capture.glsl writes them.
    std::unordered_map<Slot, Part> parts;
    Program program;
};

struct PoseRequest {
    const SceneViews& views;
    std::span<const Slot> instances;
    View view; ///< The camera's, for the hooks that read it.
    glm::vec3 anchor;
    float time;
};

/// Runs the vertex stages with transform feedback. A part that has not moved keeps its mesh, and so its BVH.
void capture_poses(Resources& resources, const PoseRequest& request, PosedGeometry& posed);

} // namespace burnish
