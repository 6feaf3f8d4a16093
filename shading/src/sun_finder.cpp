#include "sun_finder.hpp"

#include <numbers>

namespace burnish::detail {
namespace {

/// Of a sun's cone, which is 12 degrees wide: four texels of the coarse map.
constexpr float sun_cosine = 0.9945f;
/// Of all the light. A fainter sun leaves no visible crease.
constexpr float min_sun_share = 0.1f;

float brightness_of(const glm::vec3& color) { return color.r + color.g + color.b; }

} // namespace

SunFinder::SunFinder(const OctahedralMap& coarse, const OctahedralMap& fine) {
    const float total = brightness_of(light_within(coarse, {0, 1, 0}, -2).illuminance);
    for (int sun = 0; sun < 3; ++sun) {
        const glm::vec3 axis = brightest_direction(coarse);
        if (brightness_of(light_within(coarse, axis, sun_cosine).illuminance) <= min_sun_share * total) {
            return;
        }
        const Light light = light_within(fine, axis, sun_cosine);
        if (glm::length(light.moment) == 0) {
            return;
        }
        suns_.directions[sun] = glm::normalize(light.moment);
        suns_.diffuse[sun] = light.illuminance / std::numbers::pi_v<float>;
        axes_.push_back(axis);
    }
}

bool SunFinder::holds(const glm::vec3& direction) const {
    return std::ranges::any_of(axes_,
                               [&](const glm::vec3& axis) { return glm::dot(axis, direction) > sun_cosine; });
}

glm::vec3 SunFinder::brightest_direction(const OctahedralMap& map) const {
    glm::vec3 brightest(0, 1, 0);
    float most = 0;
    for (int y = 0; y < map.size(); ++y) {
        for (int x = 0; x < map.size(); ++x) {
            const glm::vec3 direction = OctahedralMap::direction_at(x, y, map.size());
            if (const float brightness = brightness_of(map.at(x, y));
                brightness > most && !holds(direction)) {
                most = brightness;
                brightest = direction;
            }
        }
    }
    return brightest;
}

SunFinder::Light SunFinder::light_within(const OctahedralMap& map, const glm::vec3& axis,
                                         float min_cosine) const {
    // The square is two units wide, and on an octahedron a texel's solid angle is its area times its weight.
    const float area = 4 / static_cast<float>(map.size() * map.size());
    Light light;
    for (int y = 0; y < map.size(); ++y) {
        for (int x = 0; x < map.size(); ++x) {
            const glm::vec3 direction = OctahedralMap::direction_at(x, y, map.size());
            if (glm::dot(axis, direction) > min_cosine && !holds(direction)) {
                const glm::vec3 lux = map.at(x, y) * area * OctahedralMap::weight_at(x, y, map.size());
                light.illuminance += lux;
                light.moment += direction * brightness_of(lux);
            }
        }
    }
    return light;
}

} // namespace burnish::detail
