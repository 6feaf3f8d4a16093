#include "scene/depth_sorter.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace burnish {

void DepthSorter::sort(std::span<std::uint32_t> indices, const FlatScene& scene, const glm::vec3& direction) {
    if (indices.size() < 2) {
        return;
    }
    keys_.resize(indices.size());
    std::ranges::transform(indices, keys_.begin(), [&](std::uint32_t index) {
        const float distance = glm::dot(scene.drawables[index].bounds.center(), direction) + 0.0f;
        const auto bits = std::bit_cast<std::uint32_t>(distance);
        const std::uint64_t ordered = bits >> 31U ? ~bits : bits | 1U << 31U; // It sorts like the float.
        return ordered << 32U | index;
    });
    sort_keys();
    std::ranges::transform(keys_, indices.begin(),
                           [](std::uint64_t key) { return static_cast<std::uint32_t>(key); });
}

/// A radix sort on the upper halves is several times as quick for a crowd.
void DepthSorter::sort_keys() {
    if (keys_.size() < 512) {
        std::ranges::sort(keys_);
        return;
    }
    constexpr unsigned digit_bits = 11;
    constexpr std::uint64_t digit_mask = (1U << digit_bits) - 1;
    scratch_.resize(keys_.size());
    for (unsigned shift = 32; shift < 64; shift += digit_bits) {
        std::array<std::uint32_t, digit_mask + 1> places{};
        for (const std::uint64_t key : keys_) {
            ++places[key >> shift & digit_mask];
        }
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        for (const std::uint64_t key : keys_) {
            scratch_[places[key >> shift & digit_mask]++] = key;
        }
        keys_.swap(scratch_);
    }
}

} // namespace burnish
