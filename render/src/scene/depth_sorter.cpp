#include "scene/depth_sorter.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace burnish {

/// An LSD radix sort, which for many keys is several times as quick as `stable_sort`.
void DepthSorter::sort_keys() {
    if (keys_.size() < 512) {
        std::ranges::stable_sort(keys_, {}, &Key::distance);
        return;
    }
    constexpr unsigned digit_bits = 11;
    constexpr std::uint32_t digit_mask = (1U << digit_bits) - 1;
    scratch_.resize(keys_.size());
    for (unsigned shift = 0; shift < 32; shift += digit_bits) {
        std::array<std::uint32_t, digit_mask + 1> places{};
        for (const Key& key : keys_) {
            ++places[key.distance >> shift & digit_mask];
        }
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        for (const Key& key : keys_) {
            scratch_[places[key.distance >> shift & digit_mask]++] = key;
        }
        keys_.swap(scratch_);
    }
}

} // namespace burnish
