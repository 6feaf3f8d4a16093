/// Reductions over long arrays. No loop exits early, so a compiler vectorises each.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>

namespace burnish::detail {

/// NaN lies in no range.
inline bool are_within(std::span<const float> values, float low, float high) {
    unsigned within = 1;
    for (const float value : values) {
        within &= static_cast<unsigned>(value >= low) & static_cast<unsigned>(value <= high);
    }
    return within != 0;
}

/// For floats, or glm's vectors of them.
template <class T> bool are_finite(std::span<const T> values) {
    constexpr float max_float = std::numeric_limits<float>::max();
    return are_within({reinterpret_cast<const float*>(values.data()), values.size_bytes() / sizeof(float)},
                      -max_float, max_float);
}

/// The maximum, or 0 for an empty array.
inline std::uint32_t highest_of(std::span<const std::uint32_t> indices) {
    std::uint32_t highest = 0;
    for (const std::uint32_t index : indices) {
        highest = std::max(highest, index);
    }
    return highest;
}

} // namespace burnish::detail
