#include "window/glfw.hpp"

#include <burnish/core/errors.hpp>

#include <dlfcn.h>
#include <fmt/format.h>

#include <cstdlib>

namespace burnish {
namespace {

constexpr std::string_view advice = "`render` makes pictures without a window";

void* open_library() {
    void* const library = dlopen("libglfw.so.3", RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        throw DeviceError(fmt::format("a window needs GLFW ({}): on Debian or Ubuntu, install libglfw3. {}",
                                      dlerror(), advice));
    }
    return library;
}

} // namespace

void* Glfw::find(const char* name) {
    static void* const library = open_library();
    void* const function = dlsym(library, name);
    if (!function) {
        throw DeviceError(fmt::format("a window needs GLFW 3.3 or later, and this one lacks {}", name));
    }
    return function;
}

std::shared_ptr<const Glfw> Glfw::share() {
    if (!std::getenv("DISPLAY") && !std::getenv("WAYLAND_DISPLAY")) {
        throw DeviceError(fmt::format("there is no display for a window, as DISPLAY is not set. {}", advice));
    }
    static std::weak_ptr<const Glfw> current;
    std::shared_ptr<const Glfw> glfw = current.lock();
    if (!glfw) {
        current = glfw = std::make_shared<Glfw>();
    }
    return glfw;
}

Glfw::Glfw() {
    if (init() == GLFW_FALSE) {
        fail("there is no display for a window");
    }
}

void Glfw::fail(const char* action) const {
    const char* cause = nullptr;
    get_error(&cause);
    throw DeviceError(fmt::format("{} ({}). {}", action, cause ? cause : "no cause is given", advice));
}

} // namespace burnish
