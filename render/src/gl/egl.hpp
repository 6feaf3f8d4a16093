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
    PFNEGLQUERYSTRINGPROC query_string;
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
    PFNEGLGETPLATFORMDISPLAYPROC get_platform_display;

    /// Throws `DeviceError`, naming the package to install.
    static const Egl& get();

    /// Whether the display has the extension. EGL_NO_DISPLAY asks for a client extension.
    bool has_extension(EGLDisplay display, std::string_view name) const;

    /// Throws `DeviceError` with the thread's last EGL error.
    [[noreturn]] void fail(const char* action) const;
};

struct EglDevice {
    std::string name; ///< "gpu:N" or "cpu".
    EGLDeviceEXT handle;

    bool is_cpu() const { return name == "cpu"; }
};

/// The EGL devices that may be used, GPUs first.
std::vector<EglDevice> list_egl_devices();

/// One user's share of a device's display. EGL does not count a display's users, and terminating it destroys
/// the contexts of every library in the process. So only the CPU's is ever terminated, which lets a forked
/// child render, and only if no other library had started it.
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
