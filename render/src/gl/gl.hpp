#pragma once

#include <burnish/render/renderer.hpp>

#include <glad/gl.h>

namespace burnish {

/// One context's OpenGL functions, with what it can do and what has been asked of it.
struct Gl : GladGLContext {
    bool is_cpu = false;
    RenderStats stats;

    GLint integer(GLenum name) const {
        GLint value = 0;
        GetIntegerv(name, &value);
        return value;
    }

    void set_enabled(GLenum capability, bool enabled) const { (enabled ? Enable : Disable)(capability); }

    /// Throws `DeviceError` if anything has failed since the last check.
    void check() const;
};

} // namespace burnish
