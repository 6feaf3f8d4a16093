#pragma once

#include "gpu/resources.hpp"

#include <burnish/shading/detail/trace_shaders.hpp>

namespace burnish {

/// A mesh in the place where rays meet it.
struct RayInstance {
    std::shared_ptr<const MeshData> mesh; ///< A list of triangles, with or without indices.
    glm::mat4 matrix;                     ///< To the world less the anchor. It has an inverse.
    std::uint32_t flags;                  ///< Of `instance_flag`.
    std::uint32_t bin;

    bool operator==(const RayInstance&) const = default;
};

inline std::array<glm::vec3, 3> corners_of(const MeshData& mesh, std::size_t triangle) {
    const auto corner = [&](std::size_t i) {
        return mesh.positions[mesh.indices ? mesh.indices[3 * triangle + i] : 3 * triangle + i];
    };
    return {corner(0), corner(1), corner(2)};
}

/// Finds where rays meet one scene, through a BVH over its instances and one for each mesh. No ray passes
/// between two triangles that share an edge. `detail::Ray` says which hit counts.
class Intersector {
public:
    Intersector() = default;
    Intersector(const Intersector&) = delete;
    Intersector& operator=(const Intersector&) = delete;
    virtual ~Intersector() = default;

    /// Builds the upper level anew, and the BVH of each mesh that has none yet. `bins` counts bin 0 too.
    virtual void build(std::span<const RayInstance> instances, std::size_t bins) = 0;

    /// Writes the nearest hit of each path in that range that has not ended, and sorts those paths into `to`.
    virtual void find_hits(Wavefront& wave, const Queue& from, QueueRange range, Queue& to) = 0;

    /// Traces the shadow rays of the paths in `from` that hit something. One that arrives adds its
    /// contribution to its path. One that meets only casters which may let light through gets the nearest as
    /// its hit, and is sorted into `wave.shadows`. All but those end.
    virtual void trace_shadows(Wavefront& wave, const Queue& from, const detail::TraceFeatures& features) = 0;
};

/// Throws `DeviceError` if Embree is not installed.
std::unique_ptr<Intersector> make_embree_intersector(Resources& resources);
std::unique_ptr<Intersector> make_compute_intersector(Resources& resources);

} // namespace burnish
