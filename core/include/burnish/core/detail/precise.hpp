/// Placement in doubles. Floats at the Earth's radius lie half a metre apart, so positions become floats only
/// once a nearby origin has been subtracted.
#pragma once

#include <burnish/core/camera.hpp>

namespace burnish::detail {

/// An affine matrix, without its last row.
using Affine = glm::dmat4x3;

/// The node's world matrix, given its parent's.
inline Affine compose(const Affine& parent, const Node& node) {
    const glm::mat4& own = node.get_matrix();
    const auto turned = [&](const glm::dvec3& v) {
        return parent[0] * v.x + parent[1] * v.y + parent[2] * v.z;
    };
    return {turned(own[0]), turned(own[1]), turned(own[2]), turned(node.get_precise_position()) + parent[3]};
}

inline glm::mat4 relative_to(const glm::dvec3& origin, const Affine& world) {
    return {glm::vec4(world[0], 0), glm::vec4(world[1], 0), glm::vec4(world[2], 0),
            glm::vec4(world[3] - origin, 1)};
}

/// That of no node is the identity.
Affine world_matrix_of(const Node* node);

/// An origin from which floats are precise about this point: the world's own, within a kilometre of it.
glm::dvec3 origin_near(const glm::dvec3& point);

// As the methods of the same names.
void set_matrix(Node& node, const glm::dmat4& matrix);
void set_world_position(Node& node, const glm::dvec3& position);
void look_at(Node& node, const glm::dvec3& target, const glm::vec3& up = {0, 1, 0});
void orbit(Camera& camera, const glm::dvec3& target, float azimuth, float elevation, float distance);

/// Gives `copy`, which has no parent, the world matrix of `node`.
inline void place_like(Node& copy, const Node& node) { set_matrix(copy, glm::dmat4(world_matrix_of(&node))); }

} // namespace burnish::detail
