/// The GGX microfacet model about +Z, for the tables. shaders/mesh/brdf.glsl has the sources.
#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cmath>
#include <numbers>

namespace burnish::ggx {

inline constexpr float pi = std::numbers::pi_v<float>;

inline float distribution(float n_dot_h_squared, float alpha) {
    const float root = alpha / (1 - n_dot_h_squared + n_dot_h_squared * alpha * alpha);
    return root * root / pi;
}

/// Smith's masking is 2 cos / (cos + this).
inline float masking_root(float cosine, float alpha) {
    return std::sqrt(glm::mix(cosine * cosine, 1.0f, alpha * alpha));
}

inline float visibility(float n_dot_v, float n_dot_l, float alpha) {
    return 0.5f / (n_dot_l * masking_root(n_dot_v, alpha) + n_dot_v * masking_root(n_dot_l, alpha));
}

/// Point `index` of `count`, evenly over the unit square: a Fibonacci lattice.
inline glm::vec2 lattice_point(int index, int count) {
    return {std::fmod(index * std::numbers::phi, 1.0), (index + 0.5) / count};
}

/// A microfacet's normal, as likely as it is visible from `view` (Dupuy and Benyoub, "Sampling Visible GGX
/// Normals with Spherical Caps", 2023).
inline glm::vec3 sample_visible_normal(const glm::vec3& view, float alpha, glm::vec2 random) {
    const glm::vec3 stretch(alpha, alpha, 1);
    const glm::vec3 stretched = glm::normalize(view * stretch);
    const float z = glm::mix(1.0f, -stretched.z, random.y);
    const float radius = std::sqrt(1 - z * z);
    const glm::vec3 on_cap(radius * std::cos(2 * pi * random.x), radius * std::sin(2 * pi * random.x), z);
    return glm::normalize((on_cap + stretched) * stretch);
}

/// What a sample of visible normals weighs, without Fresnel: the share of it that is not shadowed.
inline float sample_weight(float n_dot_v, float n_dot_l, float alpha) {
    return n_dot_l > 0
               ? 2 * n_dot_l * visibility(n_dot_v, n_dot_l, alpha) * (n_dot_v + masking_root(n_dot_v, alpha))
               : 0;
}

} // namespace burnish::ggx
