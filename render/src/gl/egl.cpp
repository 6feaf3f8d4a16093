#include "gl/egl.hpp"

#include <burnish/core/errors.hpp>

#include <dlfcn.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string_view>

namespace burnish {
namespace {

constexpr std::string_view install_advice =
    "On Debian or Ubuntu, install libegl1, libegl-mesa0 and libgl1-mesa-dri";

Egl open_egl() {
    void* const library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        throw DeviceError(fmt::format("EGL cannot be loaded ({}). {}", dlerror(), install_advice));
    }
    Egl egl{};
    egl.get_proc_address = reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(dlsym(library, "eglGetProcAddress"));
    const auto load = [&]<class Function>(Function& function, const char* name) {
        function = egl.get_proc_address ? reinterpret_cast<Function>(egl.get_proc_address(name)) : nullptr;
        if (!function) {
            throw DeviceError(fmt::format("EGL has no driver that provides {}. {}", name, install_advice));
        }
    };
    load(egl.get_error, "eglGetError");
    load(egl.query_string, "eglQueryString");
    load(egl.initialize, "eglInitialize");
    load(egl.terminate, "eglTerminate");
    load(egl.bind_api, "eglBindAPI");
    load(egl.query_api, "eglQueryAPI");
    load(egl.create_context, "eglCreateContext");
    load(egl.destroy_context, "eglDestroyContext");
    load(egl.make_current, "eglMakeCurrent");
    load(egl.get_current_context, "eglGetCurrentContext");
    load(egl.get_current_display, "eglGetCurrentDisplay");
    load(egl.get_current_surface, "eglGetCurrentSurface");
    load(egl.query_devices, "eglQueryDevicesEXT");
    load(egl.query_device_string, "eglQueryDeviceStringEXT");
    load(egl.query_device_attrib, "eglQueryDeviceAttribEXT");
    load(egl.get_platform_display, "eglGetPlatformDisplay");
    // An address alone does not show that an extension's function may be called.
    if (!egl.has_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device")) {
        throw DeviceError(
            fmt::format("EGL has no driver that can draw without a display. {}", install_advice));
    }
    return egl;
}

bool lists(const char* extensions, std::string_view name) {
    return extensions && fmt::format(" {} ", extensions).find(fmt::format(" {} ", name)) != std::string::npos;
}

std::string device_string(EGLDeviceEXT device, EGLint name) {
    const char* text = Egl::get().query_device_string(device, name);
    return text ? text : "";
}

bool has_extension(EGLDeviceEXT device, std::string_view name) {
    return lists(Egl::get().query_device_string(device, EGL_EXTENSIONS), name);
}

bool is_nvidia(EGLDeviceEXT device) { return has_extension(device, "EGL_NV_device_cuda"); }

/// Where a GPU comes in the list, or nothing if it is hidden. NVIDIA's come in CUDA's order, and their driver
/// gives a CUDA number only to those that the variable allows. Asking starts CUDA, so a lone card is not
/// asked without it.
std::optional<EGLAttrib> gpu_rank(EGLDeviceEXT device, bool has_several_nvidia) {
    const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
    if (visible && (visible[0] == '\0' || visible[0] == '-')) {
        return std::nullopt;
    }
    if (!is_nvidia(device)) {
        return INT32_MAX;
    }
    EGLAttrib number = -1;
    if ((visible || has_several_nvidia) &&
        Egl::get().query_device_attrib(device, EGL_CUDA_DEVICE_NV, &number) && number >= 0) {
        return number;
    }
    return visible ? std::nullopt : std::optional<EGLAttrib>(INT32_MAX - 1);
}

struct DisplayTable {
    std::mutex mutex;
    std::map<EGLDisplay, int> users; ///< Reference counts, plus 1 for a display that is never terminated.
    std::atomic<pid_t> owner{0};     ///< The process in which the displays are live, or 0 if none is.
};

DisplayTable& display_table() {
    static auto* const table =
        new DisplayTable; // Never destroyed: a static renderer may outlive it otherwise.
    return *table;
}

} // namespace

const Egl& Egl::get() {
    static const Egl egl = open_egl();
    return egl;
}

bool Egl::has_extension(EGLDisplay display, std::string_view name) const {
    return lists(query_string(display, EGL_EXTENSIONS), name);
}

void Egl::fail(const char* action) const {
    throw DeviceError(fmt::format("{} (EGL error {:#x})", action, get_error()));
}

std::vector<EglDevice> list_egl_devices() {
    SharedDisplay::refuse_if_inherited();
    std::vector<EGLDeviceEXT> handles(256);
    EGLint count = 0;
    if (!Egl::get().query_devices(static_cast<EGLint>(handles.size()), handles.data(), &count) ||
        count == 0) {
        throw DeviceError(fmt::format("EGL has no driver with a device. {}", install_advice));
    }
    handles.resize(count);
    // Mesa also lists NVIDIA's cards, which it cannot drive, under the same device files.
    std::ranges::stable_partition(handles, is_nvidia);
    const bool has_several_nvidia = std::ranges::count_if(handles, is_nvidia) > 1;
    std::set<std::string> files;
    std::multimap<EGLAttrib, EGLDeviceEXT> gpus;
    EGLDeviceEXT cpu = nullptr;
    for (EGLDeviceEXT handle : handles) {
        if (has_extension(handle, "EGL_MESA_device_software")) {
            cpu = handle;
        } else if (const std::string file = device_string(handle, EGL_DRM_DEVICE_FILE_EXT);
                   file.empty() || files.insert(file).second) {
            if (const std::optional<EGLAttrib> rank = gpu_rank(handle, has_several_nvidia)) {
                gpus.emplace(*rank, handle);
            }
        }
    }
    std::vector<EglDevice> devices;
    devices.reserve(gpus.size() + 1);
    for (const auto& [rank, handle] : gpus) {
        devices.push_back({fmt::format("gpu:{}", devices.size()), handle});
    }
    if (cpu) {
        devices.push_back({"cpu", cpu});
    }
    return devices;
}

SharedDisplay::SharedDisplay(const EglDevice& device) {
    refuse_if_inherited();
    const Egl& egl = Egl::get();
    DisplayTable& table = display_table();
    const std::scoped_lock lock(table.mutex);
    // Most libraries give no list at all, so with an empty one Mesa gives a display apart from theirs.
    constexpr std::array<EGLAttrib, 1> no_attributes{EGL_NONE};
    display_ = egl.get_platform_display(EGL_PLATFORM_DEVICE_EXT, device.handle, no_attributes.data());
    if (display_ == EGL_NO_DISPLAY) {
        egl.fail("its driver has no display for it");
    }
    const bool was_started = egl.query_string(display_, EGL_VERSION) != nullptr;
    if (!was_started && !egl.initialize(display_, nullptr, nullptr)) {
        egl.fail("its driver does not start");
    }
    // A forked child that touches NVIDIA's driver fails, and loses its parent the device, whatever was
    // terminated.
    const bool must_stay = was_started || !device.is_cpu();
    if (!table.users.contains(display_)) {
        table.users[display_] = must_stay ? 1 : 0;
    }
    ++table.users[display_];
    table.owner = getpid();
}

// NOLINTNEXTLINE(bugprone-exception-escape): EGL has been loaded, so getting it cannot throw
SharedDisplay::~SharedDisplay() {
    DisplayTable& table = display_table();
    const std::scoped_lock lock(table.mutex);
    const auto entry = table.users.find(display_);
    if (--entry->second == 0) {
        Egl::get().terminate(display_);
        table.users.erase(entry);
    }
    if (table.users.empty()) {
        table.owner = 0;
    }
}

bool SharedDisplay::inherited() {
    const pid_t owner = display_table().owner;
    return owner != 0 && owner != getpid();
}

void SharedDisplay::refuse_if_inherited() {
    if (inherited()) {
        throw DeviceError("this process was forked while its parent had a renderer open or had used a GPU, "
                          "and OpenGL does not survive that. Start workers with 'spawn'");
    }
}

} // namespace burnish
