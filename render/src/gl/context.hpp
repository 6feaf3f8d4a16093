#pragma once

#include "gl/egl.hpp"
#include "gl/gl.hpp"

#include <memory>
#include <string>
#include <string_view>

namespace burnish {

/// An OpenGL 4.5 core context without a surface.
class Context {
public:
    /// Takes what `Renderer` takes.
    static std::unique_ptr<Context> open(std::string_view device);

    explicit Context(const EglDevice& device);

    Gl& gl() { return gl_; }
    const std::string& device() const { return device_; }
    const std::string& driver() const { return driver_; }

    /// Makes the context current on this thread, and puts back what was there.
    class Binding {
    public:
        explicit Binding(const Context& context);
        Binding(const Binding&) = delete;
        Binding& operator=(const Binding&) = delete;
        ~Binding();

    private:
        const Egl& egl_ = Egl::get();
        EGLDisplay own_display_;
        EGLenum api_ = egl_.query_api();
        EGLDisplay display_ = egl_.get_current_display();
        EGLSurface draw_ = egl_.get_current_surface(EGL_DRAW);
        EGLSurface read_ = egl_.get_current_surface(EGL_READ);
        EGLContext context_ = egl_.get_current_context();
    };

private:
    struct Destroy {
        EGLDisplay display;
        void operator()(EGLContext context) const { Egl::get().destroy_context(display, context); }
    };

    SharedDisplay display_;
    std::unique_ptr<void, Destroy> context_;
    Gl gl_{};
    std::string device_;
    std::string driver_;
};

} // namespace burnish
