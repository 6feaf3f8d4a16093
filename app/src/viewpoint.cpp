#include "viewpoint.hpp"

#include <burnish/core/detail/framing.hpp>
#include <burnish/core/detail/precise.hpp>
#include <burnish/core/detail/require.hpp>

#include <algorithm>

namespace burnish {
namespace {

constexpr glm::vec2 three_quarter_view{35, 20};

std::shared_ptr<const Camera> given_camera(const Node& node, const Viewpoint& viewpoint) {
    const std::array ways{viewpoint.camera != nullptr, viewpoint.file_camera.has_value(),
                          viewpoint.eye.has_value(), viewpoint.orbit.has_value()};
    detail::require(std::ranges::count(ways, true) <= 1, "give at most one of camera, eye and orbit");
    detail::require(viewpoint.eye || !viewpoint.target, "target needs eye");
    detail::require(!viewpoint.margin || (!viewpoint.camera && !viewpoint.file_camera && !viewpoint.eye),
                    "margin is for a framed view, so it cannot go with camera or eye");
    if (!viewpoint.file_camera) {
        return viewpoint.camera;
    }
    const auto* model = dynamic_cast<const Model*>(&node);
    detail::require(model != nullptr, "a camera can be named only in a model");
    return model->find_camera(*viewpoint.file_camera);
}

glm::dvec3 target_of(const Node& node, const Viewpoint& viewpoint) {
    return viewpoint.target ? viewpoint.origin + glm::dvec3(*viewpoint.target) : detail::framed_centre(node);
}

/// If the subject is behind the camera, the focus stays.
void focus_on_subject(Camera& camera, const Node& node, const Viewpoint& viewpoint) {
    const glm::vec3 from_subject = detail::world_matrix_of(&camera)[3] - target_of(node, viewpoint);
    if (const float depth = glm::dot(from_subject, glm::vec3(rigid_pose(camera.get_world_matrix())[2]));
        depth > 0) {
        camera.set_focus_distance(depth);
    }
}

void set_depth_of_field(Camera& camera, const Node& node, const Viewpoint& viewpoint) {
    const bool has_own_focus = viewpoint.camera || camera.get_focus_distance() != Lens().focus_distance;
    camera.set_aperture(viewpoint.aperture.value_or(camera.get_aperture()));
    if (viewpoint.focus_distance) {
        camera.set_focus_distance(*viewpoint.focus_distance);
    } else if (viewpoint.aperture && !has_own_focus) {
        focus_on_subject(camera, node, viewpoint);
    }
}

} // namespace

Size picture_size(const Node& node, const PictureOptions& options) {
    const std::shared_ptr<const Camera> given = given_camera(node, options.viewpoint);
    Size size = given ? given->get_lens().default_size() : Lens().default_size();
    if (!options.size_from_camera) {
        return options.render.size.value_or(size);
    }
    detail::require(given != nullptr, "the size 'camera' needs a camera");
    if (const Lens& lens = given->get_lens(); lens.aspect && !lens.calibration) {
        size.width = static_cast<int>(std::lround(std::clamp(size.height * double{*lens.aspect}, 1.0, 1e9)));
    }
    return size;
}

std::shared_ptr<Camera> make_camera(const Node& node, const Viewpoint& viewpoint, std::optional<Size> size) {
    const std::shared_ptr<const Camera> given = given_camera(node, viewpoint);
    Lens lens = given ? given->get_lens() : Lens();
    if (viewpoint.fov) {
        detail::require(lens.projection == Projection::PERSPECTIVE && !lens.calibration,
                        "fov cannot change an orthographic or calibrated camera");
        lens.fov_y = *viewpoint.fov;
        lens.aspect.reset();
    }
    std::shared_ptr<Camera> camera = Camera::create(lens);
    if (given) {
        detail::place_like(*camera, *given);
    } else if (viewpoint.eye) {
        camera->set_precise_position(viewpoint.origin + glm::dvec3(*viewpoint.eye));
        detail::look_at(*camera, target_of(node, viewpoint));
    } else {
        const glm::vec2 angles = viewpoint.orbit.value_or(three_quarter_view);
        camera->orbit(glm::vec3(0), angles.x, angles.y, 1)
            .frame(node, {size, viewpoint.margin.value_or(FrameOptions().margin)});
    }
    set_depth_of_field(*camera, node, viewpoint);
    return camera;
}

} // namespace burnish
