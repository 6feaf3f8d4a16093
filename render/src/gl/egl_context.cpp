#include "gl/egl_context.hpp"

#include <burnish/core/errors.hpp>

#include <dlfcn.h>
#include <fmt/core.h>

#include <array>

namespace burnish {
namespace {

EGLContext create_context(EGLDisplay display) {
    const Egl& egl = Egl::get();
    const std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                           4,
                                           EGL_CONTEXT_MINOR_VERSION,
                                           5,
                                           EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                           EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                           EGL_NONE};
    const EGLenum api = egl.query_api();
    egl.bind_api(EGL_OPENGL_API);
    EGLContext context = egl.create_context(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    const EGLint error = egl.get_error();
    egl.bind_api(api);
    if (!context) {
        throw DeviceError(fmt::format("its driver has no OpenGL 4.5 (EGL error {:#x}); update it", error));
    }
    return context;
}

template <class Function> Function* find_in(void* library, const char* name) {
    return reinterpret_cast<Function*>(dlsym(library, name));
}

/// A thread cannot have a GLX and an EGL context at once. This lets go of the host's until the result dies.
std::shared_ptr<void> release_glx() {
    using Drawable = unsigned long;
    const std::shared_ptr<void> glx(dlopen("libGLX.so.0", RTLD_LAZY | RTLD_NOLOAD),
                                    [](void* library) { std::ignore = library && dlclose(library) != 0; });
    void* const context = glx ? find_in<void*()>(glx.get(), "glXGetCurrentContext")() : nullptr;
    if (!context) {
        return nullptr;
    }
    void* const display = find_in<void*()>(glx.get(), "glXGetCurrentDisplay")();
    const Drawable draw = find_in<Drawable()>(glx.get(), "glXGetCurrentDrawable")();
    const Drawable read = find_in<Drawable()>(glx.get(), "glXGetCurrentReadDrawable")();
    const auto make_current =
        find_in<int(void*, Drawable, Drawable, void*)>(glx.get(), "glXMakeContextCurrent");
    make_current(display, 0, 0, nullptr);
    return {context, [=](void*) { make_current(display, draw, read, context); }};
}

} // namespace

EglContext::EglContext(const EglDevice& device)
    : display_(device.handle), context_(create_context(display_.get()), Destroy{display_.get()}) {}

EglContext::Binding::Binding(const EglContext& context) : own_display_(context.display_.get()) {
    SharedDisplay::refuse_if_inherited();
    const auto make_current = [&] {
        egl_.bind_api(EGL_OPENGL_API);
        return egl_.make_current(own_display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context.context_.get());
    };
    if (make_current()) {
        return;
    }
    released_glx_ = release_glx();
    if (!make_current()) {
        egl_.fail("the context cannot be made current");
    }
}

EglContext::Binding::~Binding() {
    egl_.make_current(context_ ? display_ : own_display_, draw_, read_, context_);
    egl_.bind_api(api_);
}

} // namespace burnish
