#include "gl/context.hpp"

#include <burnish/core/errors.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cstdlib>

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

std::string resolve_auto(std::string_view device) {
    const char* variable = std::getenv("BURNISH_DEVICE");
    std::string wanted(device == "auto" && variable && *variable ? variable : device);
    if (!is_device_name(wanted)) {
        throw std::invalid_argument(fmt::format("{} must be auto, cpu, gpu or gpu:N, not '{}'",
                                                wanted == device ? "device" : "BURNISH_DEVICE", wanted));
    }
    return wanted;
}

} // namespace

bool is_device_name(std::string_view text) {
    const bool numbered = text.starts_with("gpu:") && text.size() > 4 &&
                          text.find_first_not_of("0123456789", 4) == std::string_view::npos;
    return numbered || text == "auto" || text == "cpu" || text == "gpu";
}

void Gl::check() const {
    const GLenum error = GetError();
    if (error == GL_NO_ERROR) {
        return;
    }
    for (int more = 0; more < 8 && GetError() != GL_NO_ERROR; ++more) {
    } // Each kind of error has a flag.
    if (error == GL_OUT_OF_MEMORY) {
        throw DeviceError("the device is out of memory: use a smaller size, or fewer or smaller textures");
    }
    if (error == GL_CONTEXT_LOST) {
        throw DeviceError("the device was reset: make a new renderer");
    }
    throw DeviceError(fmt::format("the driver reported OpenGL error {:#x}", error));
}

std::unique_ptr<Context> Context::open(std::string_view device) {
    const std::string wanted = resolve_auto(device);
    std::vector<std::string> names;
    std::vector<std::string> failures;
    for (const EglDevice& candidate : list_egl_devices()) {
        names.push_back(candidate.name);
        if (wanted != "auto" && wanted != candidate.name && (wanted != "gpu" || candidate.is_cpu())) {
            continue;
        }
        try {
            return std::make_unique<Context>(candidate);
        } catch (const DeviceError& error) {
            failures.push_back(fmt::format("{}: {}", candidate.name, error.what()));
        }
    }
    const std::string cause =
        failures.empty() ? fmt::format("there is no device '{}' among [{}]", wanted, fmt::join(names, ", "))
                         : fmt::format("{}", fmt::join(failures, "; "));
    throw DeviceError(
        cause + (wanted.starts_with("gpu")
                     ? ". A GPU needs its maker's EGL driver, and CUDA_VISIBLE_DEVICES must allow it. In a "
                       "container, NVIDIA_DRIVER_CAPABILITIES must include 'graphics'"
                     : ". To render on the CPU, install libegl-mesa0 and libgl1-mesa-dri"));
}

Context::Context(const EglDevice& device)
    : display_(device.handle), context_(create_context(display_.get()), Destroy{display_.get()}),
      device_(device.name) {
    const Binding binding(*this);
    if (gladLoadGLContext(&gl_, Egl::get().get_proc_address) == 0 || !gl_.VERSION_4_5) {
        throw DeviceError("its driver has no OpenGL 4.5; update it");
    }
    const auto text = [&](GLenum name) { return reinterpret_cast<const char*>(gl_.GetString(name)); };
    driver_ = fmt::format("{}, OpenGL {}", text(GL_RENDERER), text(GL_VERSION));
    gl_.is_cpu = device.is_cpu();
}

Context::Binding::Binding(const Context& context) : own_display_(context.display_.get()) {
    SharedDisplay::refuse_if_inherited();
    egl_.bind_api(EGL_OPENGL_API);
    if (!egl_.make_current(own_display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context.context_.get())) {
        egl_.fail("the context cannot be made current");
    }
}

Context::Binding::~Binding() {
    egl_.make_current(context_ ? display_ : own_display_, draw_, read_, context_);
    egl_.bind_api(api_);
}

} // namespace burnish
