#pragma once

#include "deferred/visibility_buffer.hpp"
#include "gpu/mirrored_buffer.hpp"
#include "gpu/source_cache.hpp"
#include "trace/bvh_buffer.hpp"

#include <burnish/core/texture_image.hpp>

#include <optional>

namespace burnish {

/// What the compute intersector sorts with.
struct SortBuffers {
    /// The count of each bin. Only shaders write it, since NVIDIA's driver may reorder the CPU's writes to so
    /// small a buffer among theirs.
    StorageBuffer bins;
    StorageBuffer starts;    ///< Each bin's first place in the sorted queue.
    StorageBuffer read_back; ///< The counts, in mapped memory.
    StorageBuffer ranks;     ///< For each item: its number, its bin and its rank in that.
};

/// What a renderer keeps for rays, whatever the scene. Each part is made when it is first needed.
class TraceResources {
public:
    struct SkySampling {
        RowTable table;
        int levels;
        float mean_nits;
    };

    explicit TraceResources(Gl& gl) : gl_(gl) {}

    /// The shared wavefront buffers, grown to hold at least so many paths and shadow rays per path.
    Wavefront& wavefront(std::size_t paths, int shadow_slots);
    /// A second wavefront without paths, for the shadow rays of deferred shading.
    Wavefront& shadow_wave(std::size_t rays);
    const SortBuffers& sort_buffers(std::size_t items, std::size_t bins);
    const SkySampling& sky_sampling(const std::shared_ptr<const TextureImage>& image);
    /// Writes and binds the `TraceBlock` uniform buffer.
    void set_uniforms(const detail::TraceUniforms& uniforms);
    void free_dead();

    std::shared_ptr<void> embree_device;
    /// The BVH of each mesh, in the form that this renderer's intersector has them.
    SourceCache<std::shared_ptr<void>> mesh_bvhs;
    BvhBuffer bvh_buffer;

    SceneStack stack; ///< The rows of the last batch of stacked scenes.
    VisibilityBuffer visibility_buffer;
    std::array<FragmentList, 2> fragments; ///< The second is for rays that go on.

private:
    Gl& gl_;
    std::optional<Wavefront> wavefront_;
    std::optional<Wavefront> shadow_wave_;
    SortBuffers sort_;
    SourceCache<SkySampling> skies_;
    GlBuffer uniforms_;
};

} // namespace burnish
