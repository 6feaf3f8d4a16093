#pragma once
/// Where shadow maps stand. Each light's own is fitted to the casters, so that no camera moves it.

#include "scene/flat_scene.hpp"
#include "scene/view.hpp"

namespace burnish {

struct ShadowView {
    View view;
    glm::vec2 texel; ///< Its side in metres: a constant, and so much for each metre from the view's eye.
};

/// The further maps of a directional light, for a view that shows a small part of the casters. They cover
/// nested spheres, each four times as wide as the last. Their texels stay on one grid, so shadows do not
/// crawl as the camera moves.
struct Cascades {
    int count = 0;
    glm::vec3 centre{0};
    float radius = 1; ///< The radius of the smallest cascade, in metres.

    bool operator==(const Cascades&) const = default;
};

/// Chooses the shadow cascades for a view. They do not depend on the size of the picture or of the maps.
Cascades fit_cascades(const FlatScene& scene, const View& view);

/// One view, after any cascades; or for a light among the casters the six of a cube: +X, -X, +Y and so on.
/// The scene must have casters.
std::vector<ShadowView> views_from(const FlatLight& light, const FlatScene& scene, int map_size,
                                   const Cascades& cascades);

} // namespace burnish
