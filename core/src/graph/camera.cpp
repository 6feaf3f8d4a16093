#include <burnish/core/camera.hpp>

#include <burnish/core/detail/framing.hpp>
#include <burnish/core/detail/lens_mapping.hpp>
#include <burnish/core/detail/precise.hpp>
#include <burnish/core/detail/require.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace burnish {
namespace {

/// Converts between OpenCV's camera axes and OpenGL's. It is its own inverse.
glm::mat4 flip_y_and_z() { return {{1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, -1, 0}, {0, 0, 0, 1}}; }

/// OpenCV's camera matrix, for any lens.
glm::dmat3 image_plane_to_pixels(const Lens& lens, Size size) {
    const glm::dvec2 half = glm::dvec2(size.width, size.height) / 2.0;
    const glm::dmat3 to_pixels{{half.x, 0, 0}, {0, -half.y, 0}, {half - 0.5, 1}};
    const glm::dmat3 y_down{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}};
    return to_pixels * lens.window(size) * y_down;
}

/// The support function of a subtree's vertices: their greatest extent along each of some directions.
template <std::size_t N>
std::array<double, N> reach_along(const Node& node, const glm::dvec3& origin,
                                  const std::array<glm::dvec3, N>& directions) {
    std::array<double, N> reach{};
    reach.fill(-HUGE_VAL);
    detail::visit_framed_positions(node, origin, [&](std::span<const glm::vec3> positions) {
        for (const glm::dvec3 position : positions) {
            for (std::size_t i = 0; i < N; ++i) {
                reach[i] = std::max(reach[i], glm::dot(directions[i], position));
            }
        }
    });
    return reach;
}

/// Moves the eye, in the camera's axes, until the outermost points lie evenly about `centre`, a slope. Which
/// points those are may change as it moves, so this is one step toward the answer.
glm::dvec2 recentre(const Node& node, const glm::dvec3& origin, const glm::dmat3& axes, const glm::dvec3& eye,
                    const glm::dvec2& centre) {
    struct Extreme {
        double slope = -HUGE_VAL;
        double depth = 1;
    };
    std::array<Extreme, 4> extremes; // Right, top, left, bottom.
    detail::visit_framed_positions(node, origin, [&](std::span<const glm::vec3> positions) {
        for (const glm::dvec3 position : positions) {
            const glm::dvec3 seen = position * axes - eye;
            for (int side = 0; side < 4; ++side) {
                const double slope = seen[side % 2] / (side < 2 ? -seen.z : seen.z);
                if (slope > extremes[side].slope) {
                    extremes[side] = {slope, -seen.z};
                }
            }
        }
    });
    glm::dvec2 moved = eye;
    for (int axis = 0; axis < 2; ++axis) {
        const auto [high, low] = std::pair(extremes[axis], extremes[axis + 2]);
        moved[axis] += (high.slope - low.slope - 2 * centre[axis]) / (1 / high.depth + 1 / low.depth);
    }
    return moved;
}

} // namespace

glm::mat4 rigid_pose(const glm::mat4& world_matrix) {
    const glm::dvec3 back(world_matrix[2]);
    const glm::dvec3 right = glm::cross(glm::dvec3(world_matrix[1]), back);
    detail::require(glm::length(right) > 0,
                    "the camera has no direction: it, or an ancestor, has a scale of 0");
    const glm::dvec3 x = glm::normalize(right);
    const glm::dvec3 z = glm::normalize(back);
    return {glm::vec4(x, 0), glm::vec4(glm::cross(z, x), 0), glm::vec4(z, 0), world_matrix[3]};
}

std::shared_ptr<Camera> Camera::create(const Lens& lens, std::string name) {
    std::shared_ptr<Camera> camera(new Camera(std::move(name)));
    camera->set_lens(lens);
    return camera;
}

std::shared_ptr<Camera> Camera::perspective(float fov_y, std::optional<float> near,
                                            std::optional<float> far) {
    return create({.fov_y = fov_y, .near = near, .far = far});
}

std::shared_ptr<Camera> Camera::orthographic(float height, std::optional<float> near,
                                             std::optional<float> far) {
    return create({.projection = Projection::ORTHOGRAPHIC, .height = height, .near = near, .far = far});
}

std::shared_ptr<Camera> Camera::from_opencv(const glm::mat3& intrinsics, Size size,
                                            const std::optional<glm::mat4>& world_to_camera,
                                            const std::vector<float>& distortion, bool fisheye) {
    Lens lens{.calibration = Calibration{intrinsics, size}};
    if (fisheye) {
        lens.model = LensModel::FISHEYE;
        lens.distortion = distortion.empty() ? std::vector<float>(4) : distortion;
    } else if (std::ranges::any_of(distortion, [](float coefficient) { return coefficient != 0; })) {
        lens.model = LensModel::DISTORTED;
        lens.distortion = distortion;
    }
    std::shared_ptr<Camera> camera = create(lens);
    if (world_to_camera) {
        detail::require_affine("world_to_camera", *world_to_camera);
        detail::require(glm::determinant(*world_to_camera) > 0,
                        "world_to_camera must be a rotation and a translation");
        camera->set_matrix(glm::mat4(glm::inverse(glm::dmat4(flip_y_and_z() * *world_to_camera))));
    }
    return camera;
}

std::shared_ptr<Camera> Camera::equirectangular() { return create({.model = LensModel::EQUIRECTANGULAR}); }

Camera& Camera::set_lens(const Lens& lens) {
    lens.check();
    lens_ = lens;
    values_changed();
    return *this;
}

Camera& Camera::set_aperture(float metres) {
    Lens lens = lens_;
    lens.aperture = metres;
    return set_lens(lens);
}

Camera& Camera::set_focus_distance(float metres) {
    Lens lens = lens_;
    lens.focus_distance = metres;
    return set_lens(lens);
}

// Each side of the picture is a plane of known direction. Pushing each until it touches the node gives, for
// each pair of opposite sides, a line on which the eye could stand. The farther of the two lines decides.
Camera& Camera::frame(const Node& node, const FrameOptions& options) {
    detail::require(options.margin >= 0 && options.margin < 0.5f, "margin must be at least 0 and below 0.5");
    const glm::dmat3 from_picture = glm::inverse(lens_.window(options.size.value_or(lens_.default_size())));
    const double inner = 1 - 2.0 * options.margin;
    const glm::dvec2 low = from_picture * glm::dvec3(-inner, -inner, 1);
    const glm::dvec2 high = from_picture * glm::dvec3(inner, inner, 1);
    const bool perspective = lens_.projection == Projection::PERSPECTIVE;
    const double spread = perspective ? 1 : 0;

    const glm::dvec3 origin = detail::framing_origin(node);
    const glm::dmat3 axes(glm::mat3(rigid_pose(get_world_matrix())));
    const auto [right, top, left, bottom, front, rear] =
        reach_along<6>(node, origin,
                       {axes * glm::dvec3(1, 0, high.x * spread), axes * glm::dvec3(0, 1, high.y * spread),
                        axes * glm::dvec3(-1, 0, -low.x * spread), axes * glm::dvec3(0, -1, -low.y * spread),
                        axes[2], -axes[2]});
    if (std::isinf(front)) {
        return *this;
    }

    const glm::dvec2 needed = glm::dvec2(right + left, top + bottom) / (high - low);
    const double fit = std::max(needed.x, needed.y);
    const double thickness = front + rear;
    double z = 0;
    if (perspective) {
        const bool is_point = thickness <= 0 && fit - front <= 1e-6 * std::abs(front);
        z = std::max(fit, front + (is_point ? 1 : 0.05 * thickness));
    } else {
        if (fit > 0) {
            lens_.height = static_cast<float>(lens_.height * fit);
        }
        z = front + std::max<double>(thickness, lens_.height);
    }
    z = std::max(z, front + 1.01 * lens_.near.value_or(0));
    glm::dvec2 middle = (glm::dvec2(right - left, top - bottom) - (high + low) * (z * spread)) / 2.0;
    // Along the side that has room to spare, equal gaps in metres are unequal in the picture.
    for (int step = 0; perspective && z > front && step < 2; ++step) {
        middle = recentre(node, origin, axes, {middle, z}, (high + low) / 2.0);
    }
    detail::set_world_position(*this, origin + axes * glm::dvec3(middle, z));
    return *this;
}

void detail::orbit(Camera& camera, const glm::dvec3& target, float azimuth, float elevation, float distance) {
    detail::require_finite("target", glm::vec3(target));
    detail::require_positive("distance", distance);
    const glm::dmat3 axes =
        glm::mat3_cast(glm::angleAxis(glm::radians<double>(detail::require_finite("azimuth", azimuth)),
                                      glm::dvec3(0, 1, 0)) *
                       glm::angleAxis(-glm::radians<double>(detail::require_finite("elevation", elevation)),
                                      glm::dvec3(1, 0, 0)));
    set_world_position(camera, target + axes[2] * double{distance});
    look_at(camera, target, axes[1]);
}

Camera& Camera::orbit(const glm::vec3& target, float azimuth, float elevation, float distance) {
    detail::orbit(*this, target, azimuth, elevation, distance);
    return *this;
}

std::vector<glm::dvec2> Camera::project(std::span<const glm::dvec3> points, OptionalSize size) const {
    const Size pixels = size.value_or(lens_.default_size());
    const glm::dmat3 to_pixels = image_plane_to_pixels(lens_, pixels);
    const detail::Affine pose = detail::world_matrix_of(this);
    const glm::dmat3 axes(rigid_pose(glm::dmat4(pose)) * flip_y_and_z());
    const detail::LensMapping mapping(lens_);
    std::vector<glm::dvec2> projected(points.size());
    std::ranges::transform(points, projected.begin(), [&](const glm::dvec3& point) {
        const glm::dvec3 seen = (point - pose[3]) * axes;
        const std::optional<glm::dvec2> place =
            lens_.projection == Projection::PERSPECTIVE        ? mapping.project(seen)
            : seen.z >= std::min(lens_.near.value_or(0), 0.0f) ? std::optional(glm::dvec2(seen))
                                                               : std::nullopt;
        return place ? glm::dvec2(to_pixels * glm::dvec3(*place, 1)) : glm::dvec2(NAN);
    });
    return projected;
}

glm::mat3 Camera::intrinsics(OptionalSize size) const {
    detail::require(lens_.projection == Projection::PERSPECTIVE,
                    "an orthographic camera has no OpenCV intrinsics");
    detail::require(lens_.model != LensModel::EQUIRECTANGULAR,
                    "an equirectangular camera has no OpenCV intrinsics");
    // Adding zero turns -0 into 0.
    return glm::mat3(image_plane_to_pixels(lens_, size.value_or(lens_.default_size()))) + 0.0f;
}

glm::mat4 Camera::opencv_extrinsics() const {
    return flip_y_and_z() * glm::mat4(glm::inverse(glm::dmat4(rigid_pose(get_world_matrix()))));
}

glm::mat4 Camera::projection_matrix(OptionalSize size) const {
    detail::require(lens_.model == LensModel::PINHOLE,
                    "no matrix can describe a lens that bends its rays: use project");
    const glm::dmat3 window = lens_.window(size.value_or(lens_.default_size()));
    glm::dmat4 matrix{glm::dmat2(window)};
    if (lens_.projection == Projection::PERSPECTIVE) {
        const double near = lens_.near.value_or(std::min(0.01f, lens_.far.value_or(1) / 2));
        const double near_over_far = lens_.far ? near / *lens_.far : 0;
        matrix[2] = {-window[2].x, -window[2].y, -(1 + near_over_far) / (1 - near_over_far), -1};
        matrix[3] = {0, 0, -2 * near / (1 - near_over_far), 0};
    } else {
        const double near = lens_.near.value_or(0);
        const double far = lens_.far.value_or(near + 1000);
        matrix[2].z = -2 / (far - near);
        matrix[3].z = -(far + near) / (far - near);
    }
    return glm::mat4(matrix);
}

} // namespace burnish
