#pragma once

#include "plan/device_profile.hpp"

#include <burnish/render/renderer.hpp>

#include <glad/gl.h>

namespace burnish {

/// One context's OpenGL functions, with what it can do and what has been asked of it.
struct Gl : GladGLContext {
    DeviceProfile profile{};
    RenderStats stats;
    mutable bool is_lost = false;
    mutable std::string debug_message; ///< The first error in the debug output since the last check.

    /// From the current context. Throws `DeviceError` if that is too old.
    void load(GetProcAddress get_proc_address, bool is_external = false);

    /// From now on, an error or undefined behaviour in the debug output fails `check`.
    void listen_to_debug_output();

    std::string text(GLenum name) const { return reinterpret_cast<const char*>(GetString(name)); }
    GLint integer(GLenum name) const {
        GLint value = 0;
        GetIntegerv(name, &value);
        return value;
    }

    void set_enabled(GLenum capability, bool enabled) const { (enabled ? Enable : Disable)(capability); }

    /// One of the errors since the last call, which forgets them all.
    GLenum take_error() const;
    /// Throws `DeviceError` if anything has failed since the last check.
    void check() const;
};

} // namespace burnish
