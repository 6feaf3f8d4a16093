#pragma once

#include "trace/ray_instance.hpp"
#include "trace/wavefront.hpp"

#include <burnish/shading/detail/fragment_records.hpp>

#include <functional>

namespace burnish {

/// The pixels whose fragments are found at once: whole views, or some rows of one.
struct PixelBand {
    int first_view = 0;
    int view_count = 1;
    int top = 0;
    int height = 0;
    int width = 0;
    int samples = 1;           ///< In each pixel.
    bool keeps_misses = false; ///< Whether the samples that meet nothing make fragments too, for the sky.

    std::size_t pixels() const { return static_cast<std::size_t>(view_count) * height * width; }
};

/// What one sample has met.
struct SampleHit {
    std::int32_t instance = -1;
    std::int32_t triangle = 0;
    float t = 0;
};

/// Adds the fragments of one pixel. A triangle with two or more samples also takes those of the triangles
/// that share a vertex with it, and so a smooth normal. A smaller one is too far from their middle to be
/// shaded for them. The samples of a surface that clips never merge, since each ray may go on.
/// shaders/deferred/find_fragments.comp does the same.
void merge_samples(std::span<const SampleHit> hits, const glm::ivec3& texel,
                   std::span<const RayInstance> instances, bool keeps_misses,
                   std::vector<detail::Fragment>& fragments);

inline detail::Fragment make_fragment(const glm::ivec3& texel, unsigned samples, int leader,
                                      const SampleHit& hit) {
    const auto bits = [](int number) { return static_cast<std::uint32_t>(number); };
    return {bits(texel.x), bits(texel.y), samples,      bits(hit.instance + 1),
            bits(leader),  bits(texel.z), hit.triangle, hit.t};
}

/// Fragments on the device.
class FragmentList {
public:
    /// Called with the number of a worker, which no other thread has at that time, and with rows of one view.
    using FindInStrip =
        std::function<void(int worker, const PixelBand& strip, std::vector<detail::Fragment>&)>;

    /// Where each bin's fragments lie. A shader passes over any others among them.
    std::vector<QueueRange> bins;
    std::uint32_t count = 0; ///< It may be too high. The buffer's first row has the true one.

    /// Empties the list, and makes room for `capacity` fragments.
    void reserve(Gl& gl, std::size_t capacity);
    void bind_for_reading(const Gl& gl) const;
    const StorageBuffer& buffer() const { return buffer_; }

    // The functions below need a mapped buffer, which only the CPU profile has.

    std::span<const detail::Fragment> mapped() const {
        return {buffer_.mapped<detail::Fragment>() + 1, count};
    }
    /// Splits the band among threads, and sorts what they find into bins.
    void find_on_cpu(Gl& gl, const PixelBand& band, std::span<const RayInstance> instances,
                     std::size_t bin_count, int threads, const FindInStrip& find);
    void assign(Gl& gl, std::span<const std::vector<detail::Fragment>> parts,
                std::span<const RayInstance> instances, std::size_t bin_count);

private:
    StorageBuffer buffer_;
    GlObject texture_;
    /// Each strip's fragments. A member, to keep its memory.
    std::vector<std::vector<detail::Fragment>> parts_;
};

} // namespace burnish
