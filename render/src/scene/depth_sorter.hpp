#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace burnish {

/// A stable sort of indices by a distance. It keeps its memory for the next frame.
class DepthSorter {
public:
    template <class Distance> void sort(std::span<std::uint32_t> indices, Distance distance_of) {
        if (indices.size() < 2) {
            return;
        }
        keys_.resize(indices.size());
        for (std::size_t i = 0; i < indices.size(); ++i) {
            const auto bits = std::bit_cast<std::uint32_t>(distance_of(indices[i]) + 0.0f);
            keys_[i] = {bits >> 31U ? ~bits : bits | 1U << 31U, indices[i]};
        }
        sort_keys();
        for (std::size_t i = 0; i < indices.size(); ++i) {
            indices[i] = keys_[i].index;
        }
    }

private:
    struct Key {
        std::uint32_t distance; ///< The float's bits, changed so that they sort as it does.
        std::uint32_t index;
    };

    void sort_keys();

    std::vector<Key> keys_;
    std::vector<Key> scratch_;
};

} // namespace burnish
