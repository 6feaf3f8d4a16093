#pragma once

#include <burnish/core/camera.hpp>

namespace burnish::viewer {

/// An orbit camera, which turns about a pivot in front of it. Motions are in picture heights, with y down.
class Orbit {
public:
    const Camera& camera() const { return *camera_; }

    /// Copies that camera's pose and lens, and pivots about the middle of `node`.
    void take_from(const Camera& camera, const Node& node);
    void frame(const Node& node, const FrameOptions& options);

    void turn(const glm::vec2& motion);
    void pan(const glm::vec2& motion, Size size);
    void zoom(float steps);

private:
    glm::vec3 axis(int index) const { return camera_->get_matrix()[index]; }
    glm::dvec3 target() const { return camera_->get_precise_position() - glm::dvec3(distance_ * axis(2)); }
    void focus_on(const Node& node);

    std::shared_ptr<Camera> camera_ = Camera::perspective();
    float distance_ = 1;
};

} // namespace burnish::viewer
