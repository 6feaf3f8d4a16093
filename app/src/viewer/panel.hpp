#pragma once

#include "viewer/material_editor.hpp"
#include "viewer/playlist.hpp"

namespace burnish::viewer {

/// In the desktop's points.
inline constexpr int panel_width = 320;

/// The controls at the right of the window.
class Panel {
public:
    /// The panel fills the window to the right of `left`, in pixels.
    void draw(ViewerState& state, Playlist& playlist, int left, const std::string& statistics);

private:
    MaterialEditor material_editor_;
    const Node* revealed_ = nullptr; ///< The selection that the tree was last opened for.
};

} // namespace burnish::viewer
