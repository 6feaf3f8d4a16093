#pragma once

#include <burnish/core/bounds.hpp>
#include <burnish/core/lens.hpp>
#include <burnish/shading/detail/uniforms.hpp>

#include <array>

namespace burnish {

using View = detail::ViewUniforms;

/// Depth runs from 1 at the near plane to 0 at the far one, which suits floating point (Reed, "Depth
/// Precision Visualized", 2015). A plane that the lens leaves open is fitted to `scene`.
View make_view(const Lens& lens, const glm::mat4& pose, Size size, const Bounds& scene);

/// How many metres the picture spans from top to bottom, at that distance from the eye.
float view_height(const View& view, float distance);

/// The view of a part of the picture. All three are in pixels, from its top left.
View cropped(View view, const glm::dvec2& whole, const glm::dvec2& corner, const glm::dvec2& part);

/// The planes of a view's clip volume (Gribb and Hartmann, "Fast Extraction of Viewing Frustum Planes",
/// 2001).
class Frustum {
public:
    explicit Frustum(const View& view);

    bool may_see(const Bounds& box) const {
        return !box.empty() && reaches_inside(box.center(), box.half_size());
    }
    bool holds(const Bounds& box) const {
        return !box.empty() && reaches_inside(box.center(), -box.half_size());
    }

private:
    /// Whether part of the box is inside each plane. A negative `half_size` asks whether all of it is.
    bool reaches_inside(const glm::vec3& centre, const glm::vec3& half_size) const {
        const glm::vec4 from_eye(centre - eye_, 1);
        bool outside = false;
        for (const glm::vec4& plane : planes_) {
            outside |= glm::dot(plane, from_eye) + glm::dot(glm::abs(glm::vec3(plane)), half_size) < 0;
        }
        return !outside;
    }

    glm::vec3 eye_;
    std::array<glm::vec4, 6> planes_{};
};

} // namespace burnish
