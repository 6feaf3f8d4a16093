#pragma once

#include "passes/view_batch.hpp"

namespace burnish {

/// Whether any light of the scene casts a shadow of anything.
bool has_shadows(const SceneViews& scene_views);

/// Draws those of the scene's shadow maps that have changed, and uploads its table of lights. It leaves other
/// targets and views bound. `shift` is a place on each light's disc, from -1 to 1.
void update_lighting(Resources& resources, const ViewBatch& batch, const SceneViews& scene_views,
                     const glm::vec2& shift = glm::vec2(0));

/// Draws the depth of the scene's casters into the bound target.
void draw_casters(Resources& resources, const ViewBatch& batch, const SceneViews& scene_views,
                  const View& view);

} // namespace burnish
