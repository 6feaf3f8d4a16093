#include "deferred/fragment_list.hpp"

#include "deferred/id_rasterizer.hpp"

#include <burnish/core/detail/parallel.hpp>

#include <atomic>

namespace burnish {
namespace {

using detail::Fragment;

bool has_same_triangle(const SampleHit& a, const SampleHit& b) {
    return a.instance == b.instance && a.triangle == b.triangle;
}

bool may_merge(const SampleHit& hit, std::span<const RayInstance> instances) {
    return hit.instance < 0 || (instances[hit.instance].flags & detail::instance_flag::clips) == 0;
}

/// Whether hits on two different triangles lie on one smooth surface, so that they can share a fragment.
bool continues(const SampleHit& a, const SampleHit& b, std::span<const RayInstance> instances) {
    if (a.instance != b.instance || !may_merge(a, instances)) {
        return false;
    }
    const RayInstance& instance = instances[a.instance];
    const glm::uvec3 own = smooth_vertices_of(*instance.mesh, a.triangle);
    const glm::uvec3 other = smooth_vertices_of(*instance.mesh, b.triangle);
    return glm::any(glm::equal(own, glm::uvec3(other.x)) || glm::equal(own, glm::uvec3(other.y)) ||
                    glm::equal(own, glm::uvec3(other.z)));
}

/// Splits a band into strips: enough for all threads, and each small enough for its samples to stay in the
/// cache.
std::vector<PixelBand> strips_of(const PixelBand& band, int threads) {
    constexpr int max_pixels = 1 << 16;
    constexpr int min_pixels = 1 << 12;
    const int pixels = std::clamp(static_cast<int>(band.pixels()) / threads, min_pixels, max_pixels);
    const int rows = std::clamp(pixels / band.width, 1, IdRasterizer::max_rows);
    std::vector<PixelBand> strips;
    for (int view = band.first_view; view < band.first_view + band.view_count; ++view) {
        for (int top = band.top; top < band.top + band.height; top += rows) {
            strips.push_back({view, 1, top, std::min(rows, band.top + band.height - top), band.width,
                              band.samples, band.keeps_misses});
        }
    }
    return strips;
}

} // namespace

void merge_samples(std::span<const SampleHit> hits, const glm::ivec3& texel,
                   std::span<const RayInstance> instances, bool keeps_misses,
                   std::vector<Fragment>& fragments) {
    const auto count = static_cast<int>(hits.size());
    // The triangle with the most samples leads.
    int first = 0;
    if (count == 4 && (has_same_triangle(hits[1], hits[2]) || has_same_triangle(hits[1], hits[3]))) {
        first = 1;
    } else if (count == 4 && has_same_triangle(hits[2], hits[3])) {
        first = 2;
    }
    unsigned left = (1U << count) - 1;
    for (int turn = 0; turn < count; ++turn) {
        const int leader = first ^ turn;
        if ((left >> leader & 1U) == 0) {
            continue;
        }
        unsigned same = 0;
        unsigned near = 0;
        for (unsigned rest = left & ~(1U << leader); rest != 0; rest &= rest - 1) {
            const int other = std::countr_zero(rest);
            const bool is_same =
                has_same_triangle(hits[leader], hits[other]) && may_merge(hits[leader], instances);
            same |= is_same ? 1U << other : 0;
            near |= is_same || continues(hits[leader], hits[other], instances) ? 1U << other : 0;
        }
        const unsigned mask = (same == 0 ? 0 : near) | 1U << leader;
        left &= ~mask;
        if (keeps_misses || hits[leader].instance >= 0) {
            fragments.push_back(make_fragment(texel, mask, leader, hits[leader]));
        }
    }
}

void FragmentList::reserve(Gl& gl, std::size_t capacity) {
    count = 0;
    bins.clear();
    if (!texture_ || buffer_.bytes() < (1 + capacity) * sizeof(Fragment)) {
        texture_ = {};
        buffer_ = StorageBuffer(gl, (1 + capacity) * sizeof(Fragment), gl.profile.maps_buffers());
        texture_ = make_buffer_texture(gl, buffer_);
    }
    if (!buffer_.mapped<Fragment>()) {
        buffer_.write(0, std::as_bytes(std::span(&count, 1)));
    }
}

void FragmentList::bind_for_reading(const Gl& gl) const {
    gl.BindTextureUnit(detail::trace_unit::fragments, texture_.name());
    buffer_.bind(detail::storage::fragments);
}

void FragmentList::find_on_cpu(Gl& gl, const PixelBand& band, std::span<const RayInstance> instances,
                               std::size_t bin_count, int threads, const FindInStrip& find) {
    const std::vector<PixelBand> strips = strips_of(band, threads);
    parts_.resize(strips.size());
    std::atomic<std::size_t> next = 0;
    detail::parallel_for_on(threads, std::min<std::size_t>(threads, strips.size()), [&](std::size_t worker) {
        for (std::size_t strip = next++; strip < strips.size(); strip = next++) {
            std::vector<Fragment> part = std::move(parts_[strip]); // Its neighbours share its cache line.
            part.clear();
            find(static_cast<int>(worker), strips[strip], part);
            parts_[strip] = std::move(part);
        }
    });
    reserve(gl,
            band.pixels() * band.samples); // The most that there can be, so that a view never enlarges it.
    assign(gl, parts_, instances, bin_count);
}

// A counting sort, in which a run of fragments on one instance moves at once.
void FragmentList::assign(Gl& gl, std::span<const std::vector<Fragment>> parts,
                          std::span<const RayInstance> instances, std::size_t bin_count) {
    const auto for_each_run = [&](const auto& visit) {
        for (const std::vector<Fragment>& part : parts) {
            for (auto first = part.begin(); first != part.end();) {
                const std::uint32_t number = first->instance_number;
                const auto last = std::find_if(first, part.end(), [&](const Fragment& other) {
                    return other.instance_number != number;
                });
                visit(bins[number == 0 ? 0 : instances[number - 1].bin],
                      std::span(std::exchange(first, last), last));
            }
        }
    };
    bins.assign(bin_count, {});
    for_each_run([](QueueRange& bin, std::span<const Fragment> run) { bin.count += run.size(); });
    count = 0;
    for (QueueRange& bin : bins) {
        bin.first = count;
        count += std::exchange(bin.count, 0);
    }
    gl.Finish();
    *buffer_.mapped<std::uint32_t>() = count;
    for_each_run([&](QueueRange& bin, std::span<const Fragment> run) {
        std::ranges::copy(run, buffer_.mapped<Fragment>() + 1 + bin.first + bin.count);
        bin.count += run.size();
    });
}

} // namespace burnish
