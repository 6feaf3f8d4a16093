/// GLFW, which is opened at run time so that a server needs no X11 library.
#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <memory>

namespace burnish {

/// It is initialised for as long as anything shares it.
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

public:
#define BURNISH_GLFW(member, function)                                                                       \
    decltype(&(function)) member = reinterpret_cast<decltype(&(function))>(find(#function))
    BURNISH_GLFW(init, glfwInit);
    BURNISH_GLFW(terminate, glfwTerminate);
    BURNISH_GLFW(get_error, glfwGetError);
    BURNISH_GLFW(window_hint, glfwWindowHint);
    BURNISH_GLFW(create_window, glfwCreateWindow);
    BURNISH_GLFW(destroy_window, glfwDestroyWindow);
    BURNISH_GLFW(window_should_close, glfwWindowShouldClose);
    BURNISH_GLFW(set_window_title, glfwSetWindowTitle);
    BURNISH_GLFW(get_window_size, glfwGetWindowSize);
    BURNISH_GLFW(get_framebuffer_size, glfwGetFramebufferSize);
    BURNISH_GLFW(get_window_content_scale, glfwGetWindowContentScale);
    BURNISH_GLFW(set_window_user_pointer, glfwSetWindowUserPointer);
    BURNISH_GLFW(get_window_user_pointer, glfwGetWindowUserPointer);
    BURNISH_GLFW(set_key_callback, glfwSetKeyCallback);
    BURNISH_GLFW(set_mouse_button_callback, glfwSetMouseButtonCallback);
    BURNISH_GLFW(set_cursor_pos_callback, glfwSetCursorPosCallback);
    BURNISH_GLFW(set_scroll_callback, glfwSetScrollCallback);
    BURNISH_GLFW(set_drop_callback, glfwSetDropCallback);
    BURNISH_GLFW(set_window_refresh_callback, glfwSetWindowRefreshCallback);
    BURNISH_GLFW(set_framebuffer_size_callback, glfwSetFramebufferSizeCallback);
    BURNISH_GLFW(poll_events, glfwPollEvents);
    BURNISH_GLFW(wait_events_timeout, glfwWaitEventsTimeout);
    BURNISH_GLFW(post_empty_event, glfwPostEmptyEvent);
    BURNISH_GLFW(get_current_context, glfwGetCurrentContext);
    BURNISH_GLFW(make_context_current, glfwMakeContextCurrent);
    BURNISH_GLFW(get_proc_address, glfwGetProcAddress);
    BURNISH_GLFW(swap_buffers, glfwSwapBuffers);
    BURNISH_GLFW(swap_interval, glfwSwapInterval);
#undef BURNISH_GLFW
};

} // namespace burnish
