/// The vertices that a camera frames.
#pragma once

#include <burnish/core/posing.hpp>

namespace burnish::detail {

/// Whether a subtree has a point, a line or a triangle with an area that is neither hidden nor wholly clear.
bool can_draw(const Node& root);

/// An origin near the subtree's first visible mesh, from which floats can describe it.
glm::dvec3 framing_origin(const Node& root);

/// As `visit_world_positions`, but relative to `origin`, and less what cannot draw a pixel. If nothing can,
/// as before a fade-in, it visits all.
void visit_framed_positions(const Node& root, const glm::dvec3& origin,
                            const std::function<void(std::span<const glm::vec3>)>& visit);

/// Empty if there is no mesh.
Bounds framed_bounds(const Node& root, const glm::dvec3& origin = glm::dvec3(0));
glm::dvec3 framed_centre(const Node& root);

} // namespace burnish::detail
