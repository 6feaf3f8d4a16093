#include "trace/camera_ray.hpp"

namespace burnish {
namespace {

/// The columns are right, down and forward, as OpenCV has them.
glm::dmat3 opencv_axes(const View& view) {
    const glm::dvec3 back(view.back);
    const glm::dvec3 right = glm::normalize(glm::cross(glm::dvec3(glm::transpose(view.to_clip)[1]), back));
    return {right, glm::cross(right, back), -back};
}

} // namespace

detail::Ray camera_ray(const View& view, const detail::LensMapping* lens, Size size,
                       const glm::dvec2& pixel) {
    const glm::mat4 planes = glm::transpose(view.to_clip);
    const glm::vec2 screen = (2.0 * pixel / glm::dvec2(size.width, size.height) - 1.0) * glm::dvec2(1, -1);
    const glm::vec4 across = planes[0] - screen.x * planes[3];
    const glm::vec4 down = planes[1] - screen.y * planes[3];
    const glm::vec3 x(across);
    const glm::vec3 y(down);

    detail::Ray ray{};
    glm::dvec3 direction = glm::normalize(glm::cross(glm::dvec3(y), glm::dvec3(x)));
    if (lens) {
        const glm::dmat3 axes = opencv_axes(view);
        const glm::dvec3 pinhole = direction * axes;
        const std::optional<glm::dvec3> bent = lens->unproject(glm::dvec2(pinhole) / pinhole.z);
        if (!bent) {
            ray.direction = direction;
            return ray;
        }
        direction = axes * *bent;
    }
    ray.direction = direction;
    ray.origin = (across.w * glm::cross(view.back, y) + down.w * glm::cross(x, view.back)) /
                 glm::dot(x, glm::cross(y, view.back));
    const glm::vec3 along = lens && lens->is_wide() ? -view.back : ray.direction;
    const auto distance_to = [&](const glm::vec4& plane) {
        return -glm::dot(plane, glm::vec4(ray.origin, 1)) / glm::dot(glm::vec3(plane), along);
    };
    ray.t_min = std::max(distance_to(planes[3] - planes[2]), 0.0f);
    ray.t_max = glm::dot(glm::vec3(planes[2]), along) < 0 ? distance_to(planes[2]) : 1e30f;
    return ray;
}

std::optional<glm::dvec2> project_to_pixel(const View& view, const detail::LensMapping* lens, Size size,
                                           glm::dvec3 position) {
    if (lens) {
        const glm::dmat3 axes = opencv_axes(view);
        const std::optional<glm::dvec2> place = lens->project(position * axes);
        if (!place) {
            return std::nullopt;
        }
        position = axes * glm::dvec3(*place, 1);
    }
    const glm::dvec4 clip = glm::dmat4(view.to_clip) * glm::dvec4(position, 1);
    const glm::dvec2 screen = glm::dvec2(clip.x, -clip.y) / clip.w;
    return clip.w > 0 ? std::optional((screen + 1.0) / 2.0 * glm::dvec2(size.width, size.height))
                      : std::nullopt;
}

} // namespace burnish
