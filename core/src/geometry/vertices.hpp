/// What the generators of normals, tangents and edges share.
#pragma once

#include <burnish/core/detail/gather.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

namespace burnish {

/// For each key, the index of one representative of all the keys that equal it.
template <class Key> std::vector<std::uint32_t> weld(const std::vector<Key>& keys) {
    std::vector<std::uint32_t> order(keys.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, [&](std::uint32_t a, std::uint32_t b) { return keys[a] < keys[b]; });
    std::vector<std::uint32_t> representative(keys.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        const bool repeats = i > 0 && keys[order[i]] == keys[order[i - 1]];
        representative[order[i]] = repeats ? representative[order[i - 1]] : order[i];
    }
    return representative;
}

/// Positions count as one if they round to the same point of a grid of about a millionth of the mesh,
/// which closes seams such as sin(0) against sin(2 pi).
std::vector<std::uint32_t> weld_positions(const SharedArray<glm::vec3>& positions, const Bounds& bounds);

/// Normalises in doubles, so that the square of a very small or large length stays in range.
inline glm::vec3 normalize_or(const glm::dvec3& vector, const glm::vec3& fallback) {
    const double length = glm::length(vector);
    return length > 0 ? glm::vec3(vector / length) : fallback;
}

/// Radians between two edges.
inline float angle_between(const glm::dvec3& a, const glm::dvec3& b) {
    return static_cast<float>(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

} // namespace burnish
