#include "gl/gl.hpp"

#include <burnish/core/errors.hpp>

#include <fmt/format.h>

#include <cstdlib>
#include <utility>

namespace burnish {

void Gl::load(GetProcAddress get_proc_address, bool is_external) {
    const auto find = [](void* user, const char* name) {
        return (*static_cast<GetProcAddress*>(user))(name);
    };
    if (gladLoadGLContextUserPtr(this, find, &get_proc_address) == 0) {
        throw DeviceError("no OpenGL context is current on this thread");
    }
    if (!VERSION_4_5) {
        throw DeviceError(
            fmt::format("the context has OpenGL {}, and needs 4.5; update the driver", text(GL_VERSION)));
    }
    const char* forced = std::getenv("BURNISH_PROFILE");
    const std::string renderer = text(GL_RENDERER);
    profile = make_profile({.is_llvmpipe = renderer.find("llvmpipe") != std::string::npos,
                            .is_external = is_external,
                            .draws_layers = ARB_shader_viewport_layer_array != 0,
                            .is_anisotropic = EXT_texture_filter_anisotropic != 0,
                            .renderer = renderer,
                            .version = text(GL_VERSION)},
                           forced ? forced : "");
}

void Gl::listen_to_debug_output() {
    const auto listen = [](GLenum source, GLenum type, GLuint, GLenum, GLsizei, const GLchar* message,
                           const void* user) {
        std::string& first = static_cast<const Gl*>(user)->debug_message;
        if (source == GL_DEBUG_SOURCE_API &&
            (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR) && first.empty()) {
            first = message;
        }
    };
    Enable(GL_DEBUG_OUTPUT);
    Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    DebugMessageCallback(listen, this);
}

GLenum Gl::take_error() const {
    const GLenum error = GetError();
    for (int more = 0; more < 8 && error != GL_NO_ERROR && GetError() != GL_NO_ERROR; ++more) {
    } // Each kind of error has a flag.
    return error;
}

void Gl::check() const {
    const GLenum error = take_error();
    const std::string message = std::exchange(debug_message, {});
    if (error == GL_NO_ERROR && message.empty()) {
        return;
    }
    is_lost |= error == GL_CONTEXT_LOST;
    switch (error) {
    case GL_OUT_OF_MEMORY:
        throw DeviceError("the device is out of memory: use a smaller size, or fewer or smaller textures");
    case GL_CONTEXT_LOST:
        throw DeviceError(
            "the device was reset: try again, which starts it afresh unless the context is your own");
    default: throw DeviceError(fmt::format("the driver reported OpenGL error {:#x} {}", error, message));
    }
}

} // namespace burnish
