#pragma once

#include <glm/mat4x4.hpp>

#include <memory>
#include <vector>

namespace burnish {

class Node;

/// The joints that a mesh's `JointSet`s count. It does not own them, as they may be the mesh's ancestors.
/// A joint that is gone, or past the end, leaves its vertices at rest.
struct Skin {
    std::vector<std::weak_ptr<Node>> joints;
    std::vector<glm::mat4> inverse_bind_matrices; ///< From the mesh's space to each joint's, at rest.
};

} // namespace burnish
