#include <burnish/core/transform.hpp>

#include <burnish/core/detail/require.hpp>

#include <glm/gtc/quaternion.hpp>

#include <array>
#include <cmath>

namespace burnish {
namespace {

/// Gram-Schmidt, in which an axis that a singular matrix has lost is filled in at right angles to the rest.
glm::dmat3 orthonormalize(const glm::dmat3& matrix) {
    glm::dmat3 axes(0);
    const auto place = [&](int axis, const glm::dvec3& candidate, double min_part) {
        const glm::dvec3 rest = candidate - axes * (candidate * axes);
        if (axes[axis] == glm::dvec3(0) && glm::length(rest) > min_part * glm::length(candidate)) {
            axes[axis] = glm::normalize(rest);
        }
    };
    for (int axis = 0; axis < 3; ++axis) {
        place(axis, matrix[axis], 1e-6);
    }
    for (int axis = 0; axis < 3; ++axis) {
        for (int other = 0; other < 3; ++other) {
            place(axis, glm::dmat3(1)[(axis + other) % 3], 0.5);
        }
    }
    return axes;
}

} // namespace

Transform Transform::from_matrix(const glm::mat4& matrix) {
    const glm::dmat3 linear{glm::mat3(matrix)};
    glm::dmat3 axes = orthonormalize(linear);
    if (glm::determinant(axes) < 0) {
        axes[0] = -axes[0];
    }
    const glm::dmat3 upper = glm::transpose(axes) * linear;
    const auto shear_of = [&](int column, int row) {
        const double shear = upper[column][column] == 0 ? 0 : upper[column][row] / upper[column][column];
        return std::abs(shear) < 1e-6 ? 0 : shear; // Less than that is rounding error.
    };
    return {.position = glm::vec3(matrix[3]),
            .rotation = glm::quat(glm::quat_cast(axes)),
            .scale = {upper[0][0], upper[1][1], upper[2][2]},
            .shear = {shear_of(1, 0), shear_of(2, 0), shear_of(2, 1)}};
}

glm::mat4 Transform::matrix() const {
    const glm::mat3 axes = glm::mat3_cast(rotation);
    return {glm::vec4(axes[0] * scale.x, 0), glm::vec4((axes[0] * shear.x + axes[1]) * scale.y, 0),
            glm::vec4((axes[0] * shear.y + axes[1] * shear.z + axes[2]) * scale.z, 0),
            glm::vec4(position, 1)};
}

glm::quat look_rotation(const glm::vec3& direction, const glm::vec3& up) {
    detail::require(detail::require_finite("the direction", direction) != glm::vec3(0),
                    "a node cannot look at its own position");
    detail::require(detail::require_finite("up", up) != glm::vec3(0), "up must not be zero");
    const glm::dvec3 back = -glm::normalize(glm::dvec3(direction));
    glm::dvec3 right = glm::cross(glm::normalize(glm::dvec3(up)), back);
    if (glm::length(right) < 1e-7) {
        right = std::abs(back.x) < 0.9 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 0, 1);
        right -= back * glm::dot(back, right);
    }
    right = glm::normalize(right);
    return glm::quat(glm::quat_cast(glm::dmat3(right, glm::cross(back, right), back)));
}

bool is_mirroring(const glm::mat4& matrix) { return glm::determinant(glm::dmat3(glm::mat3(matrix))) < 0; }

} // namespace burnish
