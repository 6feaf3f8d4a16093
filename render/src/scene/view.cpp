#include "scene/view.hpp"

#include <glm/matrix.hpp>

#include <algorithm>

namespace burnish {
namespace {

/// How far along the view's axis the scene begins and ends.
struct DepthRange {
    double nearest;
    double farthest;
};

DepthRange depth_range(const Bounds& scene, const glm::dvec3& eye, const glm::dvec3& forward) {
    if (scene.empty()) {
        return {1, 1};
    }
    // The box's centre and size, as floats, would lose a near side beside a very far one.
    const glm::dvec3 low = (glm::dvec3(scene.min) - eye) * forward;
    const glm::dvec3 high = (glm::dvec3(scene.max) - eye) * forward;
    return {glm::dot(glm::min(low, high), glm::dvec3(1)), glm::dot(glm::max(low, high), glm::dvec3(1))};
}

/// Clip z as (factor on the distance, constant).
glm::dvec2 perspective_depth(const Lens& lens, DepthRange scene) {
    const double reach = std::min<double>(scene.farthest, lens.far.value_or(HUGE_VALF));
    // From inside the scene's box, anything may be close. Reversed depth loses nothing by a nearer plane.
    const double inside = std::clamp(reach * 1e-7, 1e-20, 1e-4);
    const double fitted = std::max(std::min(scene.nearest, reach) / 2, inside);
    const double near = lens.near ? *lens.near : fitted;
    return lens.far ? glm::dvec2(-near, near * *lens.far) / (*lens.far - near) : glm::dvec2(0, near);
}

glm::dvec2 orthographic_depth(const Lens& lens, DepthRange scene) {
    // Generous, so that an effect which understates its margin is not cut off.
    const double slack = 0.01 * std::abs(scene.farthest) + lens.height;
    const double limit = lens.far ? *lens.far / 2.0 : HUGE_VAL;
    const double near = lens.near ? *lens.near : std::clamp(scene.nearest - slack, 0.0, limit);
    const double far = lens.far ? *lens.far : std::max(scene.farthest, near) + slack;
    return glm::dvec2(-1, far) / (far - near);
}

} // namespace

View make_view(const Lens& lens, const glm::mat4& pose, Size size, const Bounds& scene) {
    const glm::dmat3 window = lens.window(size);
    const glm::dvec3 forward = -glm::dvec3(pose[2]);
    const bool perspective = lens.projection == Projection::PERSPECTIVE;
    const DepthRange range = depth_range(scene, pose[3], forward);
    const glm::dvec2 z = perspective ? perspective_depth(lens, range) : orthographic_depth(lens, range);

    const glm::dvec4 right(pose[0]);
    const glm::dvec4 up(pose[1]);
    const glm::dvec4 w = perspective ? glm::dvec4(forward, 0) : glm::dvec4(0, 0, 0, 1);
    const glm::dmat4 rows(right * window[0].x + up * window[1].x + w * window[2].x,
                          up * window[1].y + w * window[2].y, glm::dvec4(forward * z.x, z.y), w);
    return {.to_clip = glm::transpose(rows),
            .eye = pose[3],
            .perspective = perspective ? 1.0f : 0.0f,
            .back = pose[2]};
}

float view_height(const View& view, float distance) {
    const glm::vec3 up = glm::transpose(view.to_clip)[1];
    return 2 * (view.perspective > 0 ? distance : 1) / glm::length(glm::cross(up, view.back));
}

View cropped(View view, const glm::dvec2& whole, const glm::dvec2& corner, const glm::dvec2& part) {
    const glm::dvec2 move = (whole - part - 2.0 * corner) / part;
    glm::dmat4 crop(1);
    crop[0].x = whole.x / part.x;
    crop[1].y = whole.y / part.y;
    crop[3] = {move.x, -move.y, 0, 1};
    view.to_clip = glm::mat4(crop * glm::dmat4(view.to_clip));
    return view;
}

Frustum::Frustum(const View& view) : eye_(view.eye) {
    const glm::mat4 rows = glm::transpose(view.to_clip);
    planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1],
               rows[3] - rows[1], rows[2],           rows[3] - rows[2]};
}

} // namespace burnish
