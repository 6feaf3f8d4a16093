#pragma once

#include "viewer/material_editor.hpp"
#include "viewer/playlist.hpp"

namespace burnish::viewer {

/// In the desktop's points.
inline constexpr int panel_width = 320;

/// The controls at the right of the window. The switches stay at the top, and only the tab below them
/// scrolls.
class Panel {
public:
    enum class Tab : std::uint8_t { VIEW, MATERIAL, NODES };

    /// The panel fills the window to the right of `left`, in pixels.
    void draw(ViewerState& state, Playlist& playlist, int left, const std::string& statistics);
    void open(Tab tab) { to_open_ = tab; }

    bool shows_help = false;

private:
    void draw_tab(Tab tab, const char* name, const std::function<void()>& contents);
    void draw_material(ViewerState& state);
    void draw_nodes(ViewerState& state);

    MaterialEditor material_editor_;
    std::optional<Tab> to_open_;
    const Node* revealed_ = nullptr; ///< The selection that the tree was last opened for.
};

} // namespace burnish::viewer
