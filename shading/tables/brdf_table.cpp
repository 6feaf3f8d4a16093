// Integrates the specular BRDF over the hemisphere, for each view angle and roughness.
#include "ggx.hpp"
#include "sheen.hpp"
#include "tables.hpp"

#include <glm/gtc/packing.hpp>

#include <algorithm>

namespace burnish::detail {
namespace {

/// x and y: the albedo is f0 * x + f90 * y. z: the lobe's mean direction is that of mix(mirror, normal, z).
/// w: the albedo of white sheen.
glm::vec4 integrate(float n_dot_v, float roughness) {
    constexpr int count = 8192;
    const float alpha = std::max(roughness * roughness, 1e-3f);
    const glm::vec3 view(std::sqrt(1 - n_dot_v * n_dot_v), 0, n_dot_v);
    glm::dvec2 albedo(0);
    glm::dvec3 mean(0);
    for (int i = 0; i < count; ++i) {
        const glm::vec3 h = ggx::sample_visible_normal(view, alpha, ggx::lattice_point(i, count));
        const glm::vec3 light = glm::reflect(-view, h);
        const double weight = ggx::sample_weight(n_dot_v, light.z, alpha) / count;
        const double grazing = std::pow(1 - glm::dot(view, h), 5);
        albedo += glm::dvec2(1 - grazing, grazing) * weight;
        mean += glm::dvec3(light) * weight;
    }
    // mix(mirror, normal, t) is (-(1 - t) sin, 0, (1 - t) cos + t). Setting it parallel to the mean gives t.
    const double past_mirror = mean.z * view.x + mean.x * view.z;
    return {albedo, std::clamp(past_mirror / (past_mirror - mean.x), 0.0, 1.0),
            sheen::albedo(view, roughness)};
}

} // namespace

std::vector<HalfTexel> integrate_brdf_table() {
    constexpr float last = brdf_table_size - 1;
    std::vector<HalfTexel> table;
    for (int y = 0; y < brdf_table_size; ++y) {
        for (int x = 0; x < brdf_table_size; ++x) {
            // Just short of both ends: head on, the mirror direction is the normal, and the dominant
            // direction's shift is undefined.
            const float root = std::clamp(static_cast<float>(x) / last, 0.01f, 0.998f);
            table.push_back(glm::packHalf4x16(integrate(root * root, static_cast<float>(y) / last)));
        }
    }
    return table;
}

} // namespace burnish::detail
