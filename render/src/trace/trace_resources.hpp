#pragma once

#include "gpu/mirrored_buffer.hpp"
#include "gpu/source_cache.hpp"
#include "trace/wavefront.hpp"

#include <burnish/core/texture_image.hpp>

#include <optional>

namespace burnish {

/// What the compute intersector sorts with.
struct SortBuffers {
    StorageBuffer bins;      ///< The count of each bin, and later its start.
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

    /// With room for at least this much.
    Wavefront& wavefront(std::size_t paths, int shadow_slots);
    const SortBuffers& sort_buffers(const Wavefront& wave, std::size_t bins);
    const SkySampling& sky_sampling(const std::shared_ptr<const TextureImage>& image);
    /// Writes and binds the block.
    void set_uniforms(const detail::TraceUniforms& uniforms);
    void free_dead();

    std::shared_ptr<void> embree_device;
    /// The BVH of each mesh, in the form that this renderer's intersector has them.
    SourceCache<std::shared_ptr<void>> mesh_bvhs;

private:
    Gl& gl_;
    std::optional<Wavefront> wavefront_;
    SortBuffers sort_;
    SourceCache<SkySampling> skies_;
    GlBuffer uniforms_;
};

} // namespace burnish
