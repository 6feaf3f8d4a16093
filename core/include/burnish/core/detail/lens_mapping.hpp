#pragma once

#include <burnish/core/lens.hpp>

#include <array>

namespace burnish::detail {

/// Between directions and the image plane of a perspective lens, which `Lens::window` then maps to the
/// picture. Both are in OpenCV's axes: x right, y down and z forward. shaders/common/lens.glsl has
/// `unproject` too.
struct LensMapping {
    explicit LensMapping(const Lens& lens);

    /// Nothing for a direction that the lens does not see.
    std::optional<glm::dvec2> project(const glm::dvec3& direction) const;
    /// A unit vector, or nothing for a place that no light reaches.
    std::optional<glm::dvec3> unproject(const glm::dvec2& place) const;

    /// Whether it may look sideways and back, so that near and far are distances, and not planes.
    bool is_wide() const { return model == LensModel::FISHEYE || model == LensModel::EQUIRECTANGULAR; }
    bool operator==(const LensMapping&) const = default;

    LensModel model;
    std::array<double, 12> k{}; ///< The coefficients in OpenCV's order, without the two of the tilt.
    glm::dmat3 tilt{1};         ///< The homography of a tilted sensor, and its inverse.
    glm::dmat3 untilt{1};
    /// Where the polynomial turns back, and the picture would fold over: a fisheye's angle, or else a radius
    /// on the plane z = 1.
    double limit = 0;
};

} // namespace burnish::detail
