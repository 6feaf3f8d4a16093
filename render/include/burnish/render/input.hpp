#pragma once

#include <glm/vec2.hpp>

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace burnish {

/// What a user does in a window, as plain data. Places are in pixels from the top left.
///
/// Keys are named by their place on a US keyboard: "a" to "z", "0" to "9", "f1" to "f12", signs such as "-",
/// and "space", "escape", "enter", "tab", "backspace", "insert", "delete", "left", "right", "up", "down",
/// "page_up", "page_down", "home", "end", "shift", "ctrl" and "alt". The buttons are "mouse_left",
/// "mouse_right" and "mouse_middle".
struct Input {
    std::set<std::string, std::less<>> keys{}; ///< Held now.
    glm::vec2 mouse{0};

    // Since the last frame:
    std::set<std::string, std::less<>> pressed{};
    glm::vec2 mouse_motion{0};
    float scroll = 0; ///< Steps of the wheel, away from the user.
    std::vector<std::filesystem::path> dropped{};
};

} // namespace burnish
