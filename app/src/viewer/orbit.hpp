#pragma once

#include <burnish/core/camera.hpp>

namespace burnish::viewer {

/// A camera that goes round a point in front of it. Motions are in heights of the picture, with y down.
class Orbit {
public:
    const Camera& camera() const { return *camera_; }

    /// Stands where that camera does, with its lens, and goes round the middle of `bounds`.
    void take_from(const Camera& camera, const Bounds& bounds);
    void frame(const Node& node, Size size);

    void turn(const glm::vec2& motion);
    void pan(const glm::vec2& motion);
    void zoom(float steps);

private:
    glm::vec3 axis(int index) const { return camera_->get_matrix()[index]; }
    glm::vec3 target() const { return camera_->get_position() - distance_ * axis(2); }
    void focus_on(const Bounds& bounds);

    std::shared_ptr<Camera> camera_ = Camera::perspective();
    float distance_ = 1;
};

} // namespace burnish::viewer
