#pragma once

#include "window/glfw.hpp"

#include <burnish/render/input.hpp>

#include <deque>
#include <functional>
#include <optional>

namespace burnish {

/// The queue of one window's unread GLFW events.
class Events {
public:
    Events(const Glfw& glfw, GLFWwindow* window);
    Events(const Events&) = delete;
    Events& operator=(const Events&) = delete;

    bool empty() const { return queue_.empty(); }
    /// As `Screen::read`.
    void read(Input& input, bool stepwise);

private:
    struct Event {
        std::function<void(Input&)> apply;
        bool is_key = false;
    };

    static Events& of(GLFWwindow* window);
    void add_key(std::string name, int action);
    void add_motion(const glm::vec2& points);

    const Glfw& glfw_;
    GLFWwindow* window_;
    std::deque<Event> queue_;
    std::optional<glm::vec2> mouse_;
};

} // namespace burnish
