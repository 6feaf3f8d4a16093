/// GLFW, which is opened at run time so that a server needs no X11 library.
#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <memory>

namespace burnish {

/// The loaded GLFW library, which stays initialised while it has an owner.
class Glfw {
public:
    /// Throws `DeviceError` if there is no library or no display.
    static std::shared_ptr<const Glfw> share();

    Glfw();
    Glfw(const Glfw&) = delete;
    Glfw& operator=(const Glfw&) = delete;
    ~Glfw() { terminate(); }

    /// Throws `DeviceError` with GLFW's last error.
    [[noreturn]] void fail(const char* action) const;

private:
    static void* find(const char* name);

    struct Found {
        const char* name;
        template <class Function> operator Function*() const {
            return reinterpret_cast<Function*>(find(name));
        }
    };

public:
    decltype(&glfwInit) init = Found{"glfwInit"};
    decltype(&glfwTerminate) terminate = Found{"glfwTerminate"};
    decltype(&glfwGetError) get_error = Found{"glfwGetError"};
    decltype(&glfwWindowHint) window_hint = Found{"glfwWindowHint"};
    decltype(&glfwCreateWindow) create_window = Found{"glfwCreateWindow"};
    decltype(&glfwDestroyWindow) destroy_window = Found{"glfwDestroyWindow"};
    decltype(&glfwWindowShouldClose) window_should_close = Found{"glfwWindowShouldClose"};
    decltype(&glfwSetWindowTitle) set_window_title = Found{"glfwSetWindowTitle"};
    decltype(&glfwGetWindowSize) get_window_size = Found{"glfwGetWindowSize"};
    decltype(&glfwGetFramebufferSize) get_framebuffer_size = Found{"glfwGetFramebufferSize"};
    decltype(&glfwGetWindowContentScale) get_window_content_scale = Found{"glfwGetWindowContentScale"};
    decltype(&glfwSetWindowUserPointer) set_window_user_pointer = Found{"glfwSetWindowUserPointer"};
    decltype(&glfwGetWindowUserPointer) get_window_user_pointer = Found{"glfwGetWindowUserPointer"};
    decltype(&glfwSetKeyCallback) set_key_callback = Found{"glfwSetKeyCallback"};
    decltype(&glfwSetMouseButtonCallback) set_mouse_button_callback = Found{"glfwSetMouseButtonCallback"};
    decltype(&glfwSetCursorPosCallback) set_cursor_pos_callback = Found{"glfwSetCursorPosCallback"};
    decltype(&glfwSetScrollCallback) set_scroll_callback = Found{"glfwSetScrollCallback"};
    decltype(&glfwSetDropCallback) set_drop_callback = Found{"glfwSetDropCallback"};
    decltype(&glfwSetWindowRefreshCallback) set_window_refresh_callback =
        Found{"glfwSetWindowRefreshCallback"};
    decltype(&glfwSetFramebufferSizeCallback) set_framebuffer_size_callback =
        Found{"glfwSetFramebufferSizeCallback"};
    decltype(&glfwPollEvents) poll_events = Found{"glfwPollEvents"};
    decltype(&glfwWaitEventsTimeout) wait_events_timeout = Found{"glfwWaitEventsTimeout"};
    decltype(&glfwPostEmptyEvent) post_empty_event = Found{"glfwPostEmptyEvent"};
    decltype(&glfwGetCurrentContext) get_current_context = Found{"glfwGetCurrentContext"};
    decltype(&glfwMakeContextCurrent) make_context_current = Found{"glfwMakeContextCurrent"};
    decltype(&glfwGetProcAddress) get_proc_address = Found{"glfwGetProcAddress"};
    decltype(&glfwSwapBuffers) swap_buffers = Found{"glfwSwapBuffers"};
    decltype(&glfwSwapInterval) swap_interval = Found{"glfwSwapInterval"};
};

} // namespace burnish
