#pragma once
/// What shaders look up about lights, besides their values. shaders/mesh/lights.glsl reads it.

#include "scene/shadow_views.hpp"

namespace burnish {

/// A grid over the world, with the point and spot lights that reach each cell; and each light's shadow maps.
/// `maps` has a list for each light, and their layers count up through the lists. With `lights_move`, one
/// cell lists them all.
std::vector<detail::Row> make_light_table(const FlatScene& scene,
                                          std::span<const std::vector<ShadowView>> maps,
                                          bool lights_move = false);

} // namespace burnish
