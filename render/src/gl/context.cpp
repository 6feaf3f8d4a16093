#include "gl/context.hpp"

#include "gl/objects.hpp"

#include <burnish/core/errors.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <atomic>
#include <cstdlib>
#include <mutex>

namespace burnish {
namespace {

bool wants_debugging() { return std::getenv("BURNISH_GL_DEBUG") != nullptr; }

std::string resolve_auto(std::string_view device) {
    const char* variable = std::getenv("BURNISH_DEVICE");
    std::string wanted(device == "auto" && variable && *variable ? variable : device);
    if (!is_device_name(wanted)) {
        throw std::invalid_argument(fmt::format("{} must be auto, cpu, gpu or gpu:N, not '{}'",
                                                wanted == device ? "device" : "BURNISH_DEVICE", wanted));
    }
    return wanted;
}

std::string_view advice_for(std::string_view wanted, const std::vector<std::string>& devices) {
    if (wanted.starts_with("gpu")) {
        return "A GPU needs its maker's EGL driver, and CUDA_VISIBLE_DEVICES must allow it. In a container, "
               "NVIDIA_DRIVER_CAPABILITIES must include 'graphics'. A MIG slice has no OpenGL";
    }
    if (std::ranges::count(devices, "cpu") > 0) {
        return "Mesa's software device may have chosen another driver, as it chooses d3d12 under WSL2: set "
               "GALLIUM_DRIVER=llvmpipe. That driver is in the package libgl1-mesa-dri";
    }
    return "To render on the CPU, install libegl-mesa0 and libgl1-mesa-dri";
}

/// Each context does this, and not each process, since EGL may unload the driver in between.
void clear_depth_under_lock(Gl& gl) {
    static std::mutex mutex;
    gl.take_error(); // An external context may hold an error of the application's.
    const GlTexture depth(gl, {.format = GL_DEPTH_COMPONENT32F, .size = 1});
    const std::scoped_lock lock(mutex);
    gl.ClearTexImage(depth.name(), 0, GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
}

} // namespace

bool is_device_name(std::string_view text) {
    const bool numbered = text.starts_with("gpu:") && text.size() > 4 &&
                          text.find_first_not_of("0123456789", 4) == std::string_view::npos;
    return numbered || text == "auto" || text == "cpu" || text == "gpu";
}

std::unique_ptr<Context> Context::open(std::string_view device,
                                       const std::function<void(const std::string&)>& on_warning) {
    const std::string wanted = resolve_auto(device);
    std::vector<std::string> names;
    std::vector<std::string> failures;
    for (const EglDevice& candidate : list_egl_devices()) {
        names.push_back(candidate.name);
        if (wanted != "auto" && wanted != candidate.name && (wanted != "gpu" || candidate.is_cpu())) {
            continue;
        }
        std::unique_ptr<Context> context;
        try {
            context = std::make_unique<Context>(candidate);
        } catch (const DeviceError& error) {
            failures.push_back(fmt::format("{}: {}", candidate.name, error.what()));
            continue;
        }
        static std::atomic_flag has_warned;
        if (wanted == "auto" && !failures.empty() && on_warning && !has_warned.test_and_set()) {
            on_warning(fmt::format("rendering on {}, since a GPU does not open ({})", candidate.name,
                                   fmt::join(failures, "; ")));
        }
        return context;
    }
    const std::string cause =
        failures.empty() ? fmt::format("there is no device '{}' among [{}]", wanted, fmt::join(names, ", "))
                         : fmt::format("{}", fmt::join(failures, "; "));
    throw DeviceError(fmt::format("{}. {}", cause, advice_for(wanted, names)));
}

Context::Context(const EglDevice& device)
    : own_(std::in_place, device, wants_debugging()), device_(device.name) {
    const Binding binding(*this);
    load(Egl::get().get_proc_address);
    if (wants_debugging()) {
        gl_.listen_to_debug_output();
    }
}

Context::Context(const GetProcAddress& get_proc_address) : device_("host") { load(get_proc_address); }

void Context::load(const GetProcAddress& get_proc_address) {
    gl_.load(get_proc_address, is_external());
    driver_ = fmt::format("{}, OpenGL {}", gl_.text(GL_RENDERER), gl_.text(GL_VERSION));
    if (gl_.profile.locks_first_depth_clear) {
        clear_depth_under_lock(gl_);
    }
}

Context::Binding::Binding(const Context& context) {
    if (context.own_) {
        own_.emplace(*context.own_);
    } else {
        external_.emplace(context.gl_);
    }
}

} // namespace burnish
