// Where a node is.
#include <burnish/core/detail/precise.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/core/posing.hpp>

#include <glm/gtc/quaternion.hpp>

namespace burnish {
namespace {

glm::dmat4 world_to_parent(const Node& node) {
    const glm::dmat4 parent(detail::world_matrix_of(node.parent_link()));
    detail::require(glm::determinant(parent) != 0,
                    "the node cannot be placed in the world: an ancestor has a scale of 0");
    return glm::inverse(parent);
}

} // namespace

detail::Affine detail::world_matrix_of(const Node* node) {
    glm::dmat4 world(1);
    for (; node; node = node->parent_link()) {
        world = glm::dmat4(compose(Affine(1), *node)) * world;
    }
    return {world};
}

glm::dvec3 detail::origin_near(const glm::dvec3& point) {
    return glm::length(point) > 1024 ? glm::round(point / 64.0) * 64.0 : glm::dvec3(0);
}

void detail::set_matrix(Node& node, const glm::dmat4& matrix) {
    node.set_matrix(glm::mat4(matrix)).set_precise_position(matrix[3]);
}

void detail::set_world_position(Node& node, const glm::dvec3& position) {
    node.set_precise_position(world_to_parent(node) * glm::dvec4(position, 1));
}

void detail::look_at(Node& node, const glm::dvec3& target, const glm::vec3& up) {
    require_finite("target", glm::vec3(target));
    const glm::dmat3 to_parent(world_to_parent(node));
    node.set_rotation(
        look_rotation(to_parent * (target - world_matrix_of(&node)[3]), to_parent * glm::dvec3(up)));
}

Node& Node::rebuild_matrix() {
    matrix_ = transform_.matrix();
    values_changed();
    return *this;
}

Node& Node::set_position(const glm::vec3& position) { return set_precise_position(position); }

Node& Node::set_precise_position(const glm::dvec3& position) {
    transform_.position = detail::require_finite("position", glm::vec3(position));
    position_ = position;
    matrix_[3] = glm::vec4(transform_.position, 1);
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
    position_ = transform_.position;
    values_changed();
    return *this;
}

glm::mat4 Node::get_world_matrix() const { return glm::mat4(glm::dmat4(detail::world_matrix_of(this))); }

Node& Node::set_world_position(const glm::vec3& position) {
    detail::set_world_position(*this, position);
    return *this;
}

Node& Node::look_at(const glm::vec3& target, const glm::vec3& up) {
    detail::look_at(*this, target, up);
    return *this;
}

std::optional<Bounds> Node::bounds() const {
    Bounds box;
    visit_world_positions(*this,
                          [&](std::span<const glm::vec3> positions) { box.extend(Bounds::of(positions)); });
    return box.empty() ? std::nullopt : std::optional(box);
}

} // namespace burnish
