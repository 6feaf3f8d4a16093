#include "gl/egl_context.hpp"

#include <burnish/core/errors.hpp>

#include <dlfcn.h>
#include <fmt/format.h>

#include <vector>

namespace burnish {
namespace {

EGLContext create_context(EGLDisplay display, bool is_for_debugging) {
    const Egl& egl = Egl::get();
    for (const char* name : {"EGL_KHR_no_config_context", "EGL_KHR_surfaceless_context"}) {
        if (!egl.has_extension(display, name)) {
            throw DeviceError(fmt::format("its driver lacks {}; update it", name));
        }
    }
    const auto create = [&](std::initializer_list<EGLint> more) {
        std::vector<EGLint> attributes{EGL_CONTEXT_MAJOR_VERSION,       4,
                                       EGL_CONTEXT_MINOR_VERSION,       5,
                                       EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT};
        attributes.insert(attributes.end(), more);
        attributes.push_back(EGL_NONE);
        return egl.create_context(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    };
    const EGLenum api = egl.query_api();
    egl.bind_api(EGL_OPENGL_API);
    // Without asking, a reset of the device gives blank frames and no error. EGL before 1.5 cannot be asked.
    EGLContext context = create({EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET,
                                 EGL_CONTEXT_OPENGL_DEBUG, is_for_debugging});
    context = context ? context : create({});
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
    using Instance = unsigned long;
    const std::shared_ptr<void> glx(dlopen("libGLX.so.0", RTLD_LAZY | RTLD_NOLOAD),
                                    [](void* library) { std::ignore = library && dlclose(library) != 0; });
    void* const context = glx ? find_in<void*()>(glx.get(), "glXGetCurrentContext")() : nullptr;
    if (!context) {
        return nullptr;
    }
    void* const display = find_in<void*()>(glx.get(), "glXGetCurrentDisplay")();
    const Instance draw = find_in<Instance()>(glx.get(), "glXGetCurrentDrawable")();
    const Instance read = find_in<Instance()>(glx.get(), "glXGetCurrentReadDrawable")();
    const auto make_current =
        find_in<int(void*, Instance, Instance, void*)>(glx.get(), "glXMakeContextCurrent");
    make_current(display, 0, 0, nullptr);
    return {context, [=](void*) { make_current(display, draw, read, context); }};
}

} // namespace

EglContext::EglContext(const EglDevice& device, bool is_for_debugging)
    : display_(device), context_(create_context(display_.get(), is_for_debugging), Destroy{display_.get()}) {}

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
