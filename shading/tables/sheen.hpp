#pragma once
/// The sheen lobe, for its table. shaders/mesh/sheen.glsl is its twin, and has the source.

#include "ggx.hpp"

#include <glm/vec4.hpp>

namespace burnish::sheen {

inline float fit(float cosine, float alpha) {
    const float smoothness = (1 - alpha) * (1 - alpha);
    const glm::vec4 k = glm::mix(glm::vec4(21.5473, 3.82987, 0.19823, -1.97760),
                                 glm::vec4(25.3245, 3.32435, 0.16801, -1.27393), smoothness);
    return k.x / (1 + k.y * std::pow(cosine, k.z)) + k.w * cosine +
           glm::mix(-4.32054f, -4.85967f, smoothness);
}

inline float lambda(float cosine, float alpha) {
    return std::exp(cosine < 0.5f ? fit(cosine, alpha) : 2 * fit(0.5f, alpha) - fit(1 - cosine, alpha));
}

/// The fit lets it pass 1 at grazing angles, which the shader divides out.
inline float albedo(const glm::vec3& view, float roughness) {
    constexpr int count = 4096;
    const float alpha = std::max(roughness * roughness, 0.01f);
    double sum = 0;
    for (int i = 0; i < count; ++i) {
        const glm::vec2 point = ggx::lattice_point(i, count);
        const float radius = std::sqrt(1 - point.y * point.y);
        const glm::vec3 light(radius * std::cos(2 * ggx::pi * point.x),
                              radius * std::sin(2 * ggx::pi * point.x), point.y);
        const float n_dot_h = glm::normalize(light + view).z;
        sum += (2 + 1 / alpha) * std::pow(std::max(1 - n_dot_h * n_dot_h, 0.0f), 0.5f / alpha) /
               (1 + lambda(view.z, alpha) + lambda(light.z, alpha));
    }
    return static_cast<float>(sum / count / (4 * view.z));
}

} // namespace burnish::sheen
