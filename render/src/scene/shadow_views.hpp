#pragma once
/// Where shadow maps stand. Each is fitted to the casters, and to nothing else, so that no camera moves it.

#include "scene/flat_scene.hpp"
#include "scene/view.hpp"

namespace burnish {

struct ShadowView {
    View view;
    glm::vec2 texel; ///< Its side in metres: a constant, and so much for each metre from the view's eye.
};

/// One view, or for a light among the casters the six of a cube: +X, -X, +Y and so on. The scene must have
/// casters.
std::vector<ShadowView> views_from(const FlatLight& light, const FlatScene& scene, int map_size);

} // namespace burnish
