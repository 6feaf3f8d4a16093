#pragma once

#include <glm/ext/quaternion_float.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

namespace burnish {

/// An affine matrix in parts, which apply in this order: scale, shear, rotation, position.
struct Transform {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};
    glm::vec3 shear{0}; ///< X for each unit of Y, X for each unit of Z, and Y for each unit of Z.

    /// A mirror goes into the scale along X.
    static Transform from_matrix(const glm::mat4& matrix);

    glm::mat4 matrix() const;
};

/// The rotation that points -Z along `direction`, with +Y as near `up` as it can be. Looking along `up`
/// itself gives the limit of approaching it from +Z.
glm::quat look_rotation(const glm::vec3& direction, const glm::vec3& up = {0, 1, 0});

/// Whether the matrix flips handedness: its determinant is negative.
bool is_mirroring(const glm::mat4& matrix);

} // namespace burnish
