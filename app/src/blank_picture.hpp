#pragma once

#include "staging.hpp"

namespace burnish {

/// Whether the frame's own pixels prove that the model shows. It reads no scene.
bool surely_shows_model(const Frame& frame, const Background& background);

/// A warning with the likely cause, or nothing if the picture is not blank after all. It draws small test
/// frames.
std::optional<std::string> explain_blank_picture(Renderer& renderer, const Node& node,
                                                 const Surroundings& surroundings, const DrawnView& view,
                                                 float time);

} // namespace burnish
