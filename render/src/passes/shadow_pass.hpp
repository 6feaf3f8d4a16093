#pragma once

#include "passes/shot.hpp"

namespace burnish {

/// Whether any light of the shot casts a shadow of anything.
bool has_shadows(const Shot& shot);

/// Draws those of the shot's shadow maps that have changed, and uploads its table of lights. It leaves other
/// targets and views bound. `shift` is a place on each light's disc, from -1 to 1.
void update_lighting(Resources& resources, const Take& take, const Shot& shot,
                     const glm::vec2& shift = glm::vec2(0));

/// Draws the depth of the shot's casters into the bound target.
void draw_casters(Resources& resources, const Take& take, const Shot& shot, const View& view);

} // namespace burnish
