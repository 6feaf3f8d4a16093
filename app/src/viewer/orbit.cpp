#include "viewer/orbit.hpp"

#include <burnish/core/detail/framing.hpp>
#include <burnish/core/detail/precise.hpp>

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace burnish::viewer {

void Orbit::take_from(const Camera& camera, const Node& node) {
    camera_->set_lens(camera.get_lens()).set_matrix(rigid_pose(camera.get_world_matrix()));
    camera_->set_precise_position(detail::world_matrix_of(&camera)[3]);
    focus_on(node);
}

void Orbit::frame(const Node& node, const FrameOptions& options) {
    const Lens& lens = camera_->get_lens();
    camera_->set_lens({.projection = lens.projection,
                       .fov_y = lens.fov_y,
                       .height = lens.height,
                       .aperture = lens.aperture}); // A file's planes may cut the node off.
    camera_->frame(node, options);
    focus_on(node);
    camera_->set_focus_distance(distance_);
}

void Orbit::focus_on(const Node& node) {
    if (const Bounds bounds = detail::framed_bounds(node, camera_->get_precise_position()); !bounds.empty()) {
        distance_ =
            std::max({glm::dot(-bounds.center(), axis(2)), 0.1f * glm::length(bounds.half_size()), 1e-12f});
    }
}

void Orbit::turn(const glm::vec2& motion) {
    constexpr float degrees_per_height = 240;
    const float azimuth = glm::degrees(std::atan2(-axis(0).z, axis(0).x));
    const float elevation = glm::degrees(std::asin(std::clamp(axis(2).y, -1.0f, 1.0f)));
    detail::orbit(*camera_, target(), azimuth - degrees_per_height * motion.x,
                  std::clamp(elevation + degrees_per_height * motion.y, -89.0f, 89.0f), distance_);
}

void Orbit::pan(const glm::vec2& motion, Size size) {
    const Lens& lens = camera_->get_lens();
    const float height = static_cast<float>(2 / lens.window(size)[1].y) *
                         (lens.projection == Projection::PERSPECTIVE ? distance_ : 1);
    camera_->set_precise_position(camera_->get_precise_position() +
                                  glm::dvec3(height * (motion.y * axis(1) - motion.x * axis(0))));
}

void Orbit::zoom(float steps) {
    const float factor = std::pow(0.88f, steps);
    if (Lens lens = camera_->get_lens(); lens.projection == Projection::ORTHOGRAPHIC) {
        lens.height *= factor;
        camera_->set_lens(lens);
        return;
    }
    const glm::dvec3 middle = target();
    const float focus_ratio = camera_->get_focus_distance() / distance_;
    distance_ = std::clamp(distance_ * factor, 1e-12f, 1e12f);
    camera_->set_focus_distance(std::clamp(focus_ratio * distance_, 1e-12f, 1e12f));
    camera_->set_precise_position(middle + glm::dvec3(distance_ * axis(2)));
}

} // namespace burnish::viewer
