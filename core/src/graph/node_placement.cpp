// Where a node is.
#include <burnish/core/detail/require.hpp>
#include <burnish/core/node.hpp>
#include <burnish/core/posing.hpp>

#include <glm/gtc/quaternion.hpp>

namespace burnish {
namespace {

glm::dmat4 world_to_parent(const Node& node) {
    const glm::dmat4 parent = node.parent_link() ? node.parent_link()->get_world_matrix() : glm::mat4(1);
    detail::require(glm::determinant(parent) != 0,
                    "the node cannot be placed in the world: an ancestor has a scale of 0");
    return glm::inverse(parent);
}

} // namespace

Node& Node::rebuild_matrix() {
    matrix_ = transform_.matrix();
    values_changed();
    return *this;
}

Node& Node::set_position(const glm::vec3& position) {
    transform_.position = detail::require_finite("position", position);
    matrix_[3] = glm::vec4(position, 1);
    values_changed();
    return *this;
}

Node& Node::set_rotation(const glm::quat& rotation) {
    const glm::dquat precise(detail::require_finite("rotation", rotation));
    detail::require(glm::length(precise) > 0, "rotation must not be the zero quaternion");
    transform_.rotation = glm::quat(glm::normalize(precise));
    return rebuild_matrix();
}

Node& Node::set_euler(float yaw, float pitch, float roll) {
    const auto about = [](const glm::dvec3& axis, std::string_view name, float degrees) {
        return glm::angleAxis(glm::radians<double>(detail::require_finite(name, degrees)), axis);
    };
    return set_rotation(glm::quat(about({0, 1, 0}, "yaw", yaw) * about({1, 0, 0}, "pitch", pitch) *
                                  about({0, 0, 1}, "roll", roll)));
}

Node& Node::set_scale(const glm::vec3& scale) {
    transform_.scale = detail::require_finite("scale", scale);
    return rebuild_matrix();
}

Node& Node::set_matrix(const glm::mat4& matrix) {
    detail::require_affine("matrix", matrix);
    matrix_ = glm::mat4(glm::mat4x3(matrix));
    transform_ = Transform::from_matrix(matrix_);
    values_changed();
    return *this;
}

glm::mat4 Node::get_world_matrix() const {
    glm::mat4 world = matrix_;
    for (const Node* node = parent_; node; node = node->parent_) {
        world = node->matrix_ * world;
    }
    return world;
}

Node& Node::set_world_position(const glm::vec3& position) {
    return set_position(glm::vec3(world_to_parent(*this) * glm::dvec4(position, 1)));
}

Node& Node::look_at(const glm::vec3& target, const glm::vec3& up) {
    const glm::dmat3 to_parent(world_to_parent(*this));
    const glm::dvec3 direction = detail::require_finite("target", target) - glm::vec3(get_world_matrix()[3]);
    return set_rotation(look_rotation(to_parent * direction, to_parent * glm::dvec3(up)));
}

std::optional<Bounds> Node::bounds() const {
    Bounds box;
    visit_world_positions(*this,
                          [&](std::span<const glm::vec3> positions) { box.extend(Bounds::of(positions)); });
    return box.empty() ? std::nullopt : std::optional(box);
}

} // namespace burnish
