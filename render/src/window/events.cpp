#include "window/events.hpp"

#include <fmt/format.h>

#include <array>
#include <cctype>
#include <utility>

namespace burnish {
namespace {

/// Empty for a key that has no name.
std::string key_name(int key) {
    constexpr std::array from_escape{"escape", "enter", "tab", "backspace", "insert",    "delete", "right",
                                     "left",   "down",  "up",  "page_up",   "page_down", "home",   "end"};
    constexpr std::array modifiers{"shift", "ctrl", "alt", ""};
    if (key >= GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT) {
        return key == GLFW_KEY_SPACE ? "space" : std::string(1, static_cast<char>(std::tolower(key)));
    }
    if (key >= GLFW_KEY_ESCAPE && key <= GLFW_KEY_END) {
        return from_escape.at(key - GLFW_KEY_ESCAPE);
    }
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) {
        return fmt::format("f{}", key - GLFW_KEY_F1 + 1);
    }
    return key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_RIGHT_SUPER
               ? modifiers.at((key - GLFW_KEY_LEFT_SHIFT) % 4)
               : "";
}

std::string button_name(int button) {
    constexpr std::array names{"mouse_left", "mouse_right", "mouse_middle"};
    return button < std::ssize(names) ? names.at(button) : "";
}

} // namespace

Events& Events::of(GLFWwindow* window) {
    return *static_cast<Events*>(Glfw::share()->get_window_user_pointer(window));
}

Events::Events(const Glfw& glfw, GLFWwindow* window) : glfw_(glfw), window_(window) {
    glfw.set_window_user_pointer(window, this);
    glfw.set_key_callback(window, [](GLFWwindow* own, int key, int, int action, int) {
        of(own).add_key(key_name(key), action);
    });
    glfw.set_mouse_button_callback(window, [](GLFWwindow* own, int button, int action, int) {
        of(own).add_key(button_name(button), action);
    });
    glfw.set_cursor_pos_callback(window,
                                 [](GLFWwindow* own, double x, double y) { of(own).add_motion({x, y}); });
    glfw.set_scroll_callback(window, [](GLFWwindow* own, double, double steps) {
        of(own).queue_.push_back({[steps](Input& input) { input.scroll += static_cast<float>(steps); }});
    });
    glfw.set_drop_callback(window, [](GLFWwindow* own, int count, const char** names) {
        of(own).queue_.push_back(
            {[paths = std::vector<std::filesystem::path>(names, names + count)](Input& input) {
                input.dropped.insert(input.dropped.end(), paths.begin(), paths.end());
            }});
    });
    // These events change no input, and only request a redraw.
    glfw.set_window_refresh_callback(window,
                                     [](GLFWwindow* own) { of(own).queue_.push_back({[](Input&) {}}); });
    glfw.set_framebuffer_size_callback(
        window, [](GLFWwindow* own, int, int) { of(own).queue_.push_back({[](Input&) {}}); });
}

void Events::add_key(std::string name, int action) {
    if (name.empty() || action == GLFW_REPEAT) {
        return;
    }
    const auto apply = [name = std::move(name), action](Input& input) {
        if (action == GLFW_PRESS) {
            input.keys.insert(name);
            input.pressed.insert(name);
        } else {
            input.keys.erase(name);
        }
    };
    queue_.push_back({apply, true});
}

void Events::add_motion(const glm::vec2& points) {
    glm::ivec2 in_points;
    glm::ivec2 in_pixels;
    glfw_.get_window_size(window_, &in_points.x, &in_points.y);
    glfw_.get_framebuffer_size(window_, &in_pixels.x, &in_pixels.y);
    const glm::vec2 place =
        points * (static_cast<float>(in_pixels.x) / static_cast<float>(std::max(in_points.x, 1)));
    const glm::vec2 motion = place - std::exchange(mouse_, place).value_or(place);
    queue_.push_back({[=](Input& input) {
        input.mouse = place;
        input.mouse_motion += motion;
    }});
}

void Events::read(Input& input, bool stepwise) {
    input = {.keys = std::move(input.keys), .mouse = input.mouse};
    for (bool is_first = true; !queue_.empty(); is_first = false) {
        const bool ends_frame = stepwise && queue_.front().is_key;
        if (ends_frame && !is_first) {
            return;
        }
        queue_.front().apply(input);
        queue_.pop_front();
        if (ends_frame) {
            return;
        }
    }
}

} // namespace burnish
