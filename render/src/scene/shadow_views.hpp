#pragma once
/// Where shadow maps stand. Each is fitted to the casters, and to nothing else, so that no camera moves it.

#include "scene/flat_scene.hpp"
#include "scene/view.hpp"

namespace burnish {

struct ShadowView {
    View view;
    glm::vec2 texel; ///< Its side in metres: a constant, and so much for each metre from the view's eye.
};

/// For parallel light that comes from `direction`. The scene must have casters.
ShadowView view_from(const glm::vec3& direction, const FlatScene& scene, int map_size);

/// One view, or for a light among the casters the six of a cube: +X, -X, +Y and so on. `shift` moves the
/// light sideways, in radians as the casters see it.
std::vector<ShadowView> views_from(const FlatLight& light, const FlatScene& scene, int map_size,
                                   const glm::vec2& shift);

} // namespace burnish
