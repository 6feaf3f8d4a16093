/// The system's EGL, which is opened at run time: a copy bundled into a wheel would not find the drivers.
#pragma once

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <string>
#include <vector>

namespace burnish {

struct Egl {
    PFNEGLGETPROCADDRESSPROC get_proc_address;
    PFNEGLGETERRORPROC get_error;
    PFNEGLINITIALIZEPROC initialize;
    PFNEGLTERMINATEPROC terminate;
    PFNEGLBINDAPIPROC bind_api;
    PFNEGLQUERYAPIPROC query_api;
    PFNEGLCREATECONTEXTPROC create_context;
    PFNEGLDESTROYCONTEXTPROC destroy_context;
    PFNEGLMAKECURRENTPROC make_current;
    PFNEGLGETCURRENTCONTEXTPROC get_current_context;
    PFNEGLGETCURRENTDISPLAYPROC get_current_display;
    PFNEGLGETCURRENTSURFACEPROC get_current_surface;
    PFNEGLQUERYDEVICESEXTPROC query_devices;
    PFNEGLQUERYDEVICESTRINGEXTPROC query_device_string;
    PFNEGLQUERYDEVICEATTRIBEXTPROC query_device_attrib;
    PFNEGLGETPLATFORMDISPLAYEXTPROC get_platform_display;

    /// Throws `DeviceError`, naming the package to install.
    static const Egl& get();

    /// Throws `DeviceError` with the thread's last EGL error.
    [[noreturn]] void fail(const char* action) const;
};

struct EglDevice {
    std::string name; ///< "gpu:N" or "cpu".
    EGLDeviceEXT handle;

    bool is_cpu() const { return name == "cpu"; }
};

/// Those that may be used, GPUs first.
std::vector<EglDevice> list_egl_devices();

/// One user's share of a device's display. EGL has one display for each device and does not count its
/// users. The last one terminates it, after which a forked child can render on the CPU.
class SharedDisplay {
public:
    explicit SharedDisplay(const EglDevice& device);
    SharedDisplay(const SharedDisplay&) = delete;
    SharedDisplay& operator=(const SharedDisplay&) = delete;
    ~SharedDisplay();

    EGLDisplay get() const { return display_; }

    /// Whether this process is a fork of one in which a display was live. The driver's threads are gone
    /// then, and any call into it may hang.
    static bool inherited();
    static void refuse_if_inherited();

private:
    EGLDisplay display_;
};

} // namespace burnish
