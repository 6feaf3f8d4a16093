#pragma once

#include "gl/egl.hpp"

#include <memory>

namespace burnish {

/// An OpenGL 4.5 core context without a surface.
class EglContext {
public:
    EglContext(const EglDevice& device, bool is_for_debugging);

    /// Makes the context current on this thread, and puts back what was there.
    class Binding {
    public:
        explicit Binding(const EglContext& context);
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
        std::shared_ptr<void> released_glx_;
    };

private:
    struct Destroy {
        EGLDisplay display;
        void operator()(EGLContext context) const { Egl::get().destroy_context(display, context); }
    };

    SharedDisplay display_;
    std::unique_ptr<void, Destroy> context_;
};

} // namespace burnish
