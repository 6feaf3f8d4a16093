#pragma once

#include "scene/view.hpp"

#include <burnish/shading/detail/ray_records.hpp>

namespace burnish {

/// The ray through a place in the picture, in pixels from its top left corner, between the near and the far
/// plane. Its origin is relative to the eye. shaders/trace/camera.glsl does the same.
inline detail::Ray camera_ray(const View& view, Size size, const glm::dvec2& pixel) {
    const glm::mat4 planes = glm::transpose(view.to_clip);
    const glm::vec2 screen = (2.0 * pixel / glm::dvec2(size.width, size.height) - 1.0) * glm::dvec2(1, -1);
    const glm::vec4 across = planes[0] - screen.x * planes[3];
    const glm::vec4 down = planes[1] - screen.y * planes[3];
    const glm::vec3 x(across);
    const glm::vec3 y(down);

    detail::Ray ray{};
    ray.direction = glm::normalize(glm::cross(glm::dvec3(y), glm::dvec3(x)));
    ray.origin = (across.w * glm::cross(view.back, y) + down.w * glm::cross(x, view.back)) /
                 glm::dot(x, glm::cross(y, view.back));
    const auto distance_to = [&](const glm::vec4& plane) {
        return -glm::dot(plane, glm::vec4(ray.origin, 1)) / glm::dot(glm::vec3(plane), ray.direction);
    };
    ray.t_min = std::max(distance_to(planes[3] - planes[2]), 0.0f);
    ray.t_max = glm::dot(glm::vec3(planes[2]), ray.direction) < 0 ? distance_to(planes[2]) : 1e30f;
    return ray;
}

} // namespace burnish
