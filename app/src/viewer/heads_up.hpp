#pragma once
/// What ImGui draws over the picture, whose size in pixels is `area`.

#include "viewer/viewer_state.hpp"

namespace burnish::viewer {

/// Shows `activity`, or if that is empty the state's message.
void draw_message(const ViewerState& state, const std::string& activity, Size area);
void draw_grid_scale(const Grid& grid, Size area);
/// The world's axes as the camera sees them, in the bottom left corner.
void draw_axes(const Camera& camera, Size area);
/// Lists the controls in the middle of the window. Its close button clears `is_open`.
void draw_help(bool& is_open);

} // namespace burnish::viewer
