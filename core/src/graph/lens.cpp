#include <burnish/core/lens.hpp>

#include <burnish/core/detail/require.hpp>

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace burnish {
namespace {

void require_pixels(Size size) {
    if (size.width < 1 || size.height < 1) {
        throw std::invalid_argument(
            fmt::format("size must be at least 1x1, not {}x{}", size.width, size.height));
    }
}

void check_calibration(const Calibration& calibration) {
    const glm::mat3& k = calibration.intrinsics;
    require_pixels(calibration.size);
    detail::require_finite("K", k);
    detail::require(k[0].y == 0 && k[0].z == 0 && k[1].z == 0 && k[2].z == 1,
                    "K must be [[fx, skew, cx], [0, fy, cy], [0, 0, 1]]");
    detail::require_positive("fx", k[0].x);
    detail::require_positive("fy", k[1].y);
}

void check_model(const Lens& lens) {
    const std::size_t count = lens.distortion.size();
    for (const float coefficient : lens.distortion) {
        detail::require_finite("distortion", coefficient);
    }
    if (lens.model == LensModel::PINHOLE) {
        detail::require(count == 0, "a pinhole has no distortion: name another lens model");
        return;
    }
    detail::require(lens.projection == Projection::PERSPECTIVE, "an orthographic camera has no lens model");
    if (lens.model == LensModel::EQUIRECTANGULAR) {
        detail::require(count == 0 && !lens.calibration,
                        "an equirectangular lens has no calibration and no distortion");
        return;
    }
    detail::require(lens.calibration.has_value(), "a distorted or a fisheye lens needs a calibration");
    const bool is_fisheye = lens.model == LensModel::FISHEYE;
    if (count != 4 &&
        (is_fisheye || std::ranges::count(std::array<std::size_t, 4>{5, 8, 12, 14}, count) == 0)) {
        throw std::invalid_argument(fmt::format("distortion must have {} coefficients, not {}",
                                                is_fisheye ? "a fisheye's 4" : "4, 5, 8, 12 or 14", count));
    }
}

glm::dmat3 calibrated_window(const Calibration& calibration, Size size) {
    const glm::dvec2 own(calibration.size.width, calibration.size.height);
    // A scaled size has to be rounded, so half a pixel on each side is allowed.
    if (std::abs(size.width * own.y - size.height * own.x) >
        0.5 * (own.x + own.y) - 0.25 * std::min(own.x, own.y)) {
        throw std::invalid_argument(
            fmt::format("the camera was calibrated at {}x{}, and {}x{} has another aspect ratio", own.x,
                        own.y, size.width, size.height));
    }
    // OpenCV's y points down, and its integer coordinates are the centres of pixels.
    const glm::dmat3 k = calibration.intrinsics;
    return {{2 * k[0].x / own.x, 0, 0},
            {-2 * k[1].x / own.x, 2 * k[1].y / own.y, 0},
            {(2 * k[2].x + 1) / own.x - 1, 1 - (2 * k[2].y + 1) / own.y, 1}};
}

} // namespace

void Lens::check() const {
    if (!(detail::require_positive("fov_y", fov_y) < 180)) {
        throw std::invalid_argument(fmt::format("fov_y must be below 180 degrees, not {}", fov_y));
    }
    detail::require_positive("height", height);
    detail::require_positive("aspect", aspect.value_or(1));
    detail::require_within("aperture", aperture, 0);
    detail::require_positive("focus_distance", focus_distance);
    if (projection == Projection::PERSPECTIVE) {
        detail::require_positive("near", near.value_or(1));
    } else {
        detail::require_finite("near", near.value_or(0));
    }
    if (far) {
        detail::require(detail::require_finite("far", *far) > near.value_or(0), "far must lie beyond near");
    }
    if (calibration) {
        detail::require(projection == Projection::PERSPECTIVE, "only a perspective lens can be calibrated");
        check_calibration(*calibration);
    }
    check_model(*this);
}

glm::dmat3 Lens::window(Size size) const {
    require_pixels(size);
    if (calibration) {
        return calibrated_window(*calibration, size);
    }
    if (model == LensModel::EQUIRECTANGULAR) {
        return {{std::numbers::inv_pi, 0, 0}, {0, 2 * std::numbers::inv_pi, 0}, {0, 0, 1}};
    }
    const double half_height =
        projection == Projection::PERSPECTIVE ? std::tan(glm::radians<double>(fov_y) / 2) : height / 2.0;
    const double shape = static_cast<double>(size.width) / size.height;
    const double half_width = half_height * std::max<double>(shape, aspect.value_or(0));
    return {{1 / half_width, 0, 0}, {0, shape / half_width, 0}, {0, 0, 1}};
}

} // namespace burnish
