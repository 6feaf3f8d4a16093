/// The vertices that a camera frames.
#pragma once

#include <burnish/core/posing.hpp>

namespace burnish::detail {

/// Whether a subtree has a point, a line or a triangle with an area that is neither hidden nor wholly clear.
bool can_draw(const Node& root);

/// As `visit_world_positions`, less what cannot draw a pixel. If nothing can, as before a fade-in, it visits
/// all.
void visit_framed_positions(const Node& root, const std::function<void(std::span<const glm::vec3>)>& visit);

/// Empty if there is no mesh.
Bounds framed_bounds(const Node& root);

} // namespace burnish::detail
