#pragma once

#include <glm/common.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <limits>
#include <span>

namespace burnish {

/// An axis-aligned bounding box (AABB). A new one is empty.
struct Bounds {
    glm::vec3 min{std::numeric_limits<float>::max()};
    glm::vec3 max{std::numeric_limits<float>::lowest()};

    static Bounds of(std::span<const glm::vec3> points) {
        Bounds bounds;
        for (const glm::vec3& point : points) {
            bounds.extend({point, point});
        }
        return bounds;
    }

    bool empty() const { return min.x > max.x; }
    glm::vec3 center() const { return 0.5f * min + 0.5f * max; }
    glm::vec3 half_size() const { return 0.5f * max - 0.5f * min; }

    void extend(const Bounds& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    Bounds grown(float margin) const { return empty() ? *this : Bounds{min - margin, max + margin}; }

    /// The smallest box around this one after `matrix` (Arvo, "Transforming Axis-Aligned Bounding Boxes",
    /// 1990).
    Bounds transformed(const glm::mat4& matrix) const {
        if (empty()) {
            return {};
        }
        const glm::vec3 half = half_size();
        const glm::vec3 middle(matrix * glm::vec4(center(), 1));
        const glm::vec3 reach(glm::abs(matrix[0]) * half.x + glm::abs(matrix[1]) * half.y +
                              glm::abs(matrix[2]) * half.z);
        return {middle - reach, middle + reach};
    }
};

} // namespace burnish
