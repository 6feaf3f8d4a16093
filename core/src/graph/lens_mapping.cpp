// The models are those of OpenCV's manual, "Camera Calibration and 3D Reconstruction" and "Fisheye camera
// model".
#include <burnish/core/detail/lens_mapping.hpp>

#include <glm/glm.hpp>

#include <algorithm>
#include <numbers>

namespace burnish::detail {
namespace {

using Coefficients = std::array<double, 12>;
constexpr double half_turn = std::numbers::pi;
constexpr int max_newton_steps = 24;

double radial_gain(const Coefficients& k, double r2) {
    return (1 + r2 * (k[0] + r2 * (k[1] + r2 * k[4]))) / (1 + r2 * (k[5] + r2 * (k[6] + r2 * k[7])));
}

glm::dvec2 distort(const Coefficients& k, const glm::dvec2& p) {
    const double r2 = glm::dot(p, p);
    const glm::dvec2 tangential(k[3], k[2]);
    const glm::dvec2 prism(k[8] + r2 * k[9], k[10] + r2 * k[11]);
    return p * (radial_gain(k, r2) + 2 * glm::dot(tangential, p)) + (tangential + prism) * r2;
}

double fisheye_radius(const Coefficients& k, double angle) {
    const double a2 = angle * angle;
    return angle * (1 + a2 * (k[0] + a2 * (k[1] + a2 * (k[2] + a2 * k[3]))));
}

/// The angle from the axis up to which `radius_at` rises.
template <class RadiusAt> double rising_until(double last, RadiusAt radius_at) {
    constexpr int steps = 512;
    for (int i = 1; i < steps; ++i) {
        if (!(radius_at(last * (i + 1) / steps) > radius_at(last * i / steps))) {
            return last * (i - 1) / steps;
        }
    }
    return last;
}

glm::dmat3 tilt_of(double x, double y) {
    const glm::dmat3 about_x{1, 0, 0, 0, std::cos(x), -std::sin(x), 0, std::sin(x), std::cos(x)};
    const glm::dmat3 about_y{std::cos(y), 0, std::sin(y), 0, 1, 0, -std::sin(y), 0, std::cos(y)};
    const glm::dmat3 turn = about_y * about_x;
    return glm::dmat3{turn[2].z, 0, 0, 0, turn[2].z, 0, -turn[2].x, -turn[2].y, 1} * turn;
}

glm::dvec2 through(const glm::dmat3& homography, const glm::dvec2& place) {
    const glm::dvec3 moved = homography * glm::dvec3(place, 1);
    return glm::dvec2(moved) / moved.z;
}

/// Newton's method, kept inside the limit.
std::optional<glm::dvec3> undistort(const Coefficients& k, const glm::dvec2& place, double limit) {
    constexpr double step = 1e-7;
    const auto within = [](const glm::dvec2& p, double radius) {
        return p * std::min(1.0, radius / glm::length(p));
    };
    glm::dvec2 p = within(place, limit / 2);
    for (int i = 0; i < max_newton_steps; ++i) {
        const glm::dvec2 here = distort(k, p);
        if (glm::distance(here, place) < 1e-9) {
            return glm::normalize(glm::dvec3(p, 1));
        }
        const glm::dmat2 slopes(distort(k, p + glm::dvec2(step, 0)) - here,
                                distort(k, p + glm::dvec2(0, step)) - here);
        p = within(p + glm::inverse(slopes / step) * (place - here), (glm::length(p) + limit) / 2);
    }
    return std::nullopt;
}

std::optional<glm::dvec3> unproject_fisheye(const Coefficients& k, const glm::dvec2& place, double limit) {
    constexpr double step = 1e-7;
    const double radius = glm::length(place);
    double angle = std::min(radius, limit / 2);
    for (int i = 0; i < max_newton_steps; ++i) {
        const double here = fisheye_radius(k, angle);
        if (std::abs(here - radius) < 1e-9) {
            return glm::dvec3(radius > 0 ? place * (std::sin(angle) / radius) : place, std::cos(angle));
        }
        const double slope = (fisheye_radius(k, angle + step) - here) / step;
        angle = std::clamp(angle + (radius - here) / slope, angle / 2, (angle + limit) / 2);
    }
    return std::nullopt;
}

} // namespace

LensMapping::LensMapping(const Lens& lens) : model(lens.model) {
    std::copy_n(lens.distortion.begin(), std::min(lens.distortion.size(), k.size()), k.begin());
    if (lens.distortion.size() > k.size()) {
        tilt = tilt_of(lens.distortion[12], lens.distortion[13]);
        untilt = glm::inverse(tilt);
    }
    if (model == LensModel::FISHEYE) {
        limit = rising_until(half_turn, [&](double angle) { return fisheye_radius(k, angle); });
    } else if (model == LensModel::DISTORTED) {
        limit = std::tan(rising_until(glm::radians(89.0), [&](double angle) {
            const double radius = std::tan(angle);
            return radius * radial_gain(k, radius * radius);
        }));
    }
}

std::optional<glm::dvec2> LensMapping::project(const glm::dvec3& direction) const {
    const glm::dvec2 across(direction);
    if (direction == glm::dvec3(0)) {
        return std::nullopt;
    }
    if (model == LensModel::EQUIRECTANGULAR) {
        return glm::dvec2(std::atan2(direction.x, direction.z),
                          std::atan2(direction.y, std::hypot(direction.x, direction.z)));
    }
    const double off_axis = glm::length(across);
    if (model == LensModel::FISHEYE) {
        const double angle = std::atan2(off_axis, direction.z);
        return angle < limit
                   ? std::optional(off_axis > 0 ? across * (fisheye_radius(k, angle) / off_axis) : across)
                   : std::nullopt;
    }
    if (!(direction.z > 0) || (model == LensModel::DISTORTED && off_axis > limit * direction.z)) {
        return std::nullopt;
    }
    return through(tilt, distort(k, across / direction.z));
}

std::optional<glm::dvec3> LensMapping::unproject(const glm::dvec2& place) const {
    switch (model) {
    case LensModel::DISTORTED: return undistort(k, through(untilt, place), limit);
    case LensModel::FISHEYE: return unproject_fisheye(k, place, limit);
    case LensModel::EQUIRECTANGULAR:
        return glm::dvec3(std::cos(place.y) * std::sin(place.x), std::sin(place.y),
                          std::cos(place.y) * std::cos(place.x));
    default: return glm::normalize(glm::dvec3(place, 1));
    }
}

} // namespace burnish::detail
