#pragma once

#include <burnish/core/detail/parallel.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace burnish {

/// Radiance over the sphere on a square, with +Y at its centre. A border of one texel repeats what lies
/// across each edge, so that bilinear reads have no seams.
class OctahedralMap {
public:
    /// Fills the map with `radiance(x, y)`, in parallel.
    template <class Radiance>
    OctahedralMap(int size, Radiance radiance)
        : size_(size), texels_(static_cast<std::size_t>(size + 2) * (size + 2)) {
        constexpr int band = 16;
        detail::parallel_for((size + band - 1) / band, [&](std::size_t index) {
            const int first = static_cast<int>(index) * band;
            for (int y = first; y < std::min(first + band, size); ++y) {
                for (int x = 0; x < size; ++x) {
                    texels_[index_of(x, y)] = radiance(x, y);
                }
            }
        });
        fill_border();
    }

    int size() const { return size_; }
    std::span<const glm::vec3> texels_with_border() const { return texels_; }
    const glm::vec3& at(int x, int y) const { return texels_[index_of(x, y)]; }

    /// The point of the octahedron |x| + |y| + |z| = 1 at a place in the square, or at a texel's centre.
    static glm::vec3 point_at(int x, int y, int size) {
        return point_at((glm::vec2(x, y) + 0.5f) / static_cast<float>(size));
    }
    static glm::vec3 point_at(const glm::vec2& uv) {
        const glm::vec2 p = 2.0f * uv - 1.0f;
        const float height = 1 - std::abs(p.x) - std::abs(p.y);
        const glm::vec2 level = height < 0 ? fold(p) : p;
        return {level.x, height, level.y};
    }

    static glm::vec3 direction_at(int x, int y, int size) { return glm::normalize(point_at(x, y, size)); }

    /// In proportion to a texel's solid angle.
    static float weight_at(int x, int y, int size) {
        const float distance = glm::length(point_at(x, y, size));
        return 1 / (distance * distance * distance);
    }

    glm::vec3 sample(const glm::vec3& direction) const {
        const glm::vec2 level = glm::vec2(direction.x, direction.z) /
                                (std::abs(direction.x) + std::abs(direction.y) + std::abs(direction.z));
        const glm::vec2 place =
            ((direction.y < 0 ? fold(level) : level) + 1.0f) * (0.5f * static_cast<float>(size_)) + 0.5f;
        const glm::ivec2 corner(place);
        const glm::vec2 part = place - glm::vec2(corner);
        const glm::vec3* top = &at(corner.x - 1, corner.y - 1);
        const glm::vec3* bottom = top + size_ + 2;
        return glm::mix(glm::mix(top[0], top[1], part.x), glm::mix(bottom[0], bottom[1], part.x), part.y);
    }

private:
    static glm::vec2 fold(glm::vec2 p) {
        return {std::copysign(1 - std::abs(p.y), p.x), std::copysign(1 - std::abs(p.x), p.y)};
    }

    std::size_t index_of(int x, int y) const {
        return static_cast<std::size_t>(y + 1) * (size_ + 2) + (x + 1);
    }

    /// Each edge meets itself, reversed. The columns go last, so they carry the corners.
    void fill_border() {
        const int last = size_ - 1;
        for (int x = 0; x <= last; ++x) {
            texels_[index_of(x, -1)] = at(last - x, 0);
            texels_[index_of(x, size_)] = at(last - x, last);
        }
        for (int y = -1; y <= size_; ++y) {
            texels_[index_of(-1, y)] = at(0, last - y);
            texels_[index_of(size_, y)] = at(last, last - y);
        }
    }

    int size_;
    std::vector<glm::vec3> texels_;
};

} // namespace burnish
