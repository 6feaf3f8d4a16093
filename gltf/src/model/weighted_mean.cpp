#include "model/weighted_mean.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace burnish::gltf {
namespace {

glm::dquat quaternion_in(const Numbers& xyzw) { return {xyzw[3], xyzw[0], xyzw[1], xyzw[2]}; }

/// The axis times the angle in radians, by the shorter way.
glm::dvec3 rotation_vector(const glm::dquat& rotation) {
    const glm::dvec3 axis(rotation.x, rotation.y, rotation.z);
    const double sine = glm::length(axis);
    const double angle = std::copysign(2 * std::atan2(sine, std::abs(rotation.w)), rotation.w);
    return sine > 0 ? axis * (angle / sine) : axis;
}

} // namespace

Numbers linear_mean(std::span<const Numbers> values, std::span<const double> weights) {
    Numbers mean(values.front().size());
    for (std::size_t component = 0; component < mean.size(); ++component) {
        double sum = 0;
        for (std::size_t i = 0; i < values.size(); ++i) {
            sum += weights[i] * values[i][component];
        }
        mean[component] = static_cast<float>(sum);
    }
    return mean;
}

// Buss and Fillmore's iteration: from the heaviest rotation, step by the mean in the tangent space.
Numbers mean_rotation(std::span<const Numbers> values, std::span<const double> weights) {
    constexpr int max_steps = 32;
    glm::dquat mean = quaternion_in(values[std::ranges::max_element(weights) - weights.begin()]);
    for (int step = 0; step < max_steps; ++step) {
        glm::dvec3 turn(0);
        for (std::size_t i = 0; i < values.size(); ++i) {
            turn += weights[i] * rotation_vector(glm::conjugate(mean) * quaternion_in(values[i]));
        }
        const double angle = glm::length(turn);
        if (angle < 1e-8) {
            break;
        }
        mean *= glm::angleAxis(angle, turn / angle);
    }
    const glm::quat rounded(mean);
    return {rounded.x, rounded.y, rounded.z, rounded.w};
}

double share_not_zero(std::span<const Numbers> values, std::span<const double> weights) {
    double share = 1;
    for (std::size_t i = 0; i < values.size(); ++i) {
        share -= values[i].front() == 0 ? weights[i] : 0;
    }
    return share;
}

} // namespace burnish::gltf
