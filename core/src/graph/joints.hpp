#pragma once

#include <glm/mat4x4.hpp>

#include <span>

namespace burnish {

/// A mesh may name more joints than its skin has. Those leave their vertices at rest.
inline glm::mat4 joint_or_rest(std::span<const glm::mat4> joints, std::size_t index) {
    return index < joints.size() ? joints[index] : glm::mat4(1);
}

} // namespace burnish
