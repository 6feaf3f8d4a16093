/// What deferred shading works on. shaders/deferred/fragment.glsl has the same.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>

namespace burnish::detail {

/// The samples of one pixel that lie on one continuous surface, and are shaded once.
struct Fragment {
    std::uint32_t x : 14;
    std::uint32_t y : 14;
    std::uint32_t samples : 4;          ///< A bit for each.
    std::uint32_t instance_number : 20; ///< From 1, and 0 for the sky.
    std::uint32_t leader : 2;           ///< The sample whose triangle stands for them all.
    std::uint32_t view : 10;
    std::int32_t triangle; ///< Negative once its shader has let the ray through.
    float t;               ///< Along the leader's ray.
};
static_assert(sizeof(Fragment) == 16);

inline constexpr std::size_t max_fragment_instances = (1U << 20U) - 1;

/// From the pixel's top left corner. Four samples lie on the rotated grid of MSAA, one in each quarter of its
/// height.
constexpr glm::dvec2 sample_position(int number, int sample_count) {
    return sample_count == 1 ? glm::dvec2(0.5)
                             : glm::dvec2(0.25 * (0x2031 >> 4 * number & 3) + 0.125, 0.25 * number + 0.125);
}

} // namespace burnish::detail
