#pragma once

#include "gpu/resources.hpp"

#include <burnish/shading/detail/trace_shaders.hpp>

namespace burnish {

/// Finds where rays meet one scene, through a BVH over its instances and one for each mesh. No ray passes
/// between two triangles that share an edge. `detail::Ray` says which hit counts.
class Intersector {
public:
    Intersector() = default;
    Intersector(const Intersector&) = delete;
    Intersector& operator=(const Intersector&) = delete;
    virtual ~Intersector() = default;

    /// Builds the upper level anew, and the BVH of each mesh that has none yet. `bins` counts bin 0 too.
    /// The instances that move are left out of the upper level.
    virtual void build(std::span<const RayInstance> instances, std::size_t bins) = 0;
    /// Builds a further upper level for each scene of the stack, over the instances that move. The stack's
    /// `TraceUniforms` must be set.
    virtual void build_stack(const SceneStack& stack, const glm::vec3& anchor) = 0;

    /// Traces the band's camera rays, and merges their hits by the rule of `merge_samples`.
    virtual void find_fragments(const FragmentSearch& search, FragmentList& list) = 0;
    /// Continues the ray of each fragment that its shader has discarded or left partly transparent.
    virtual void resume_fragments(const FragmentSearch& search, const FragmentList& from,
                                  FragmentList& to) = 0;

    /// The three `prepare` functions compile the kernels that tracing paths, shadows or fragments needs.
    virtual void prepare_paths(const detail::TraceFeatures& /*features*/) {}
    virtual void prepare_shadows(const detail::TraceFeatures& /*features*/) {}
    virtual void prepare_fragments(int /*samples*/, bool /*has_lens*/) {}

    /// Writes the nearest hit of each path in that range that has not ended, and sorts those paths into `to`.
    virtual void find_hits(Wavefront& wave, const Queue& from, QueueRange range, Queue& to) = 0;

    /// Traces the shadow rays of the paths in `from` that hit something. One that arrives adds its
    /// contribution to its path, unless the features keep shadows. One that meets only casters which may let
    /// light through gets the nearest as its hit, and is sorted into `wave.shadows`. All but those end.
    virtual void trace_shadows(Wavefront& wave, const Queue& from, const detail::TraceFeatures& features) = 0;
};

/// Throws `DeviceError` if Embree is not installed.
std::unique_ptr<Intersector> make_embree_intersector(Resources& resources);
std::unique_ptr<Intersector> make_compute_intersector(Resources& resources);

} // namespace burnish
