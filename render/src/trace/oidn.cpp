#include "trace/oidn.hpp"

#include <burnish/core/detail/parallel.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/core/detail/symbols.hpp>

#include <dlfcn.h>
#include <fmt/format.h>

#include <cstdlib>
#include <future>
#include <memory>

namespace burnish {
namespace {

/// The part of the C interface of version 2 that Burnish calls. Devices and filters are opaque.
struct Oidn {
    static constexpr int cpu_device = 1;
    static constexpr int float3_format = 3;

    void* (*new_device)(int type);
    void (*set_device_bool)(void* device, const char* name, bool value);
    void (*set_device_int)(void* device, const char* name, int value);
    void (*commit_device)(void* device);
    int (*get_device_error)(void* device, const char** message);
    void (*release_device)(void* device);
    void* (*new_filter)(void* device, const char* type);
    void (*set_shared_filter_image)(void* filter, const char* name, const void* pixels, int format,
                                    std::size_t width, std::size_t height, std::size_t byte_offset,
                                    std::size_t pixel_stride, std::size_t row_stride);
    void (*set_filter_bool)(void* filter, const char* name, bool value);
    void (*commit_filter)(void* filter);
    void (*execute_filter)(void* filter);
    void (*release_filter)(void* filter);

    /// Throws the calling thread's first error on that device.
    void check(void* device) const {
        const char* message = nullptr;
        if (get_device_error(device, &message) != 0) {
            throw DeviceError(
                fmt::format("Open Image Denoise failed ({}). The built-in denoiser does not need it",
                            message ? message : "no cause is given"));
        }
    }
};

using OidnHandle = std::unique_ptr<void, void (*)(void*)>;

constexpr const char* oidn_soname = "libOpenImageDenoise.so.2";

/// Activating a conda environment does not put its libraries on the loader's path.
void* open_oidn_from_conda() {
    const char* const prefix = std::getenv("CONDA_PREFIX");
    if (!prefix || *prefix == '\0') {
        return nullptr;
    }
    const auto open = [&](const char* name) {
        return dlopen(fmt::format("{}/lib/{}", prefix, name).c_str(), RTLD_NOW | RTLD_LOCAL);
    };
    void* const library = open(oidn_soname);
    // Conda's TBB can need a newer libstdc++ than the process has loaded. The system's then stands in for it.
    if (constexpr const char* tbb = "libtbb.so.12";
        library && !dlopen(tbb, RTLD_NOW | RTLD_NOLOAD) && !open(tbb)) {
        dlopen(tbb, RTLD_NOW | RTLD_LOCAL);
    }
    return library;
}

void* open_oidn_library() {
    void* library = dlopen(oidn_soname, RTLD_NOW | RTLD_LOCAL);
    library = library ? library : open_oidn_from_conda();
    if (!library) {
        throw DeviceError(
            fmt::format("the oidn denoiser needs Intel's Open Image Denoise 2 ({}): install "
                        "openimagedenoise from conda-forge and activate that environment, or put "
                        "the library's folder in LD_LIBRARY_PATH",
                        dlerror()));
    }
    return library;
}

Oidn load_oidn() {
    void* const library = open_oidn_library();
    const detail::SymbolLoader<DeviceError> load{library, "Open Image Denoise lacks {}; update it"};
    Oidn oidn{};
    load(oidn.new_device, "oidnNewDevice");
    load(oidn.set_device_bool, "oidnSetDeviceBool");
    load(oidn.set_device_int, "oidnSetDeviceInt");
    load(oidn.commit_device, "oidnCommitDevice");
    load(oidn.get_device_error, "oidnGetDeviceError");
    load(oidn.release_device, "oidnReleaseDevice");
    load(oidn.new_filter, "oidnNewFilter");
    load(oidn.set_shared_filter_image, "oidnSetSharedFilterImage");
    load(oidn.set_filter_bool, "oidnSetFilterBool");
    load(oidn.commit_filter, "oidnCommitFilter");
    load(oidn.execute_filter, "oidnExecuteFilter");
    load(oidn.release_filter, "oidnReleaseFilter");
    return oidn;
}

const Oidn& get_oidn() {
    static const Oidn oidn = load_oidn();
    return oidn;
}

OidnHandle open_oidn_device(const Oidn& oidn, int threads) {
    OidnHandle device(oidn.new_device(Oidn::cpu_device), oidn.release_device);
    if (!device) {
        throw DeviceError("Open Image Denoise cannot start on this CPU, or cannot load its TBB: put its "
                          "folder in LD_LIBRARY_PATH, or on Debian or Ubuntu install libtbb12");
    }
    oidn.set_device_int(device.get(), "numThreads", threads);
    oidn.set_device_bool(device.get(), "setAffinity",
                         false); // Processes side by side would share their first cores.
    oidn.commit_device(device.get());
    oidn.check(device.get());
    return device;
}

void run_oidn_filter(int threads, Size size, glm::vec4* color, const glm::vec4* albedo,
                     const glm::vec4* normal) {
    const Oidn& oidn = get_oidn();
    const OidnHandle device = open_oidn_device(oidn, threads);
    const OidnHandle filter(oidn.new_filter(device.get(), "RT"), oidn.release_filter);
    oidn.check(device.get());
    const auto set_image = [&](const char* name, const glm::vec4* pixels) {
        oidn.set_shared_filter_image(filter.get(), name, pixels, Oidn::float3_format, size.width, size.height,
                                     0, sizeof(glm::vec4), sizeof(glm::vec4) * size.width);
    };
    set_image("color", color);
    set_image("albedo", albedo);
    set_image("normal", normal);
    set_image("output", color);
    oidn.set_filter_bool(filter.get(), "hdr", true);
    oidn.set_filter_bool(filter.get(), "cleanAux", true); // Otherwise it takes a fine texture for noise.
    oidn.commit_filter(filter.get());
    oidn.execute_filter(filter.get());
    oidn.check(device.get());
}

} // namespace

void require_oidn() { get_oidn(); }

void denoise_with_oidn(Size size, std::span<glm::vec4> color, std::span<const glm::vec4> albedo,
                       std::span<const glm::vec4> normal) {
    detail::require(color.size() == size.area() && albedo.size() == size.area() &&
                        normal.size() == size.area(),
                    "the denoiser's images must have one value for each pixel");
    // TBB keeps its workers for as long as a thread that has used it lives, and a forked child would inherit
    // a pool with no threads in it. So the filter runs on a thread that ends here, and takes the pool with
    // it.
    std::async(std::launch::async, run_oidn_filter, detail::core_count(), size, color.data(), albedo.data(),
               normal.data())
        .get();
}

} // namespace burnish
