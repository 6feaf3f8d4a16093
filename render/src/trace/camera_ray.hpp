/// Between places in a picture, in pixels from its top left corner, and the world relative to the eye. `lens`
/// is null for a pinhole or an orthographic view.
#pragma once

#include "scene/view.hpp"

#include <burnish/core/detail/lens_mapping.hpp>
#include <burnish/shading/detail/ray_records.hpp>

namespace burnish {

/// It runs from the near to the far plane, or has ended if the lens sees nothing there.
/// shaders/trace/camera.glsl does the same.
detail::Ray camera_ray(const View& view, const detail::LensMapping* lens, Size size, const glm::dvec2& pixel);

/// Nothing for a position that the lens cannot see. It may lie outside the picture.
std::optional<glm::dvec2> project_to_pixel(const View& view, const detail::LensMapping* lens, Size size,
                                           glm::dvec3 position);

} // namespace burnish
