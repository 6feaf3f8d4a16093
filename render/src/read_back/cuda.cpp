#include "read_back/cuda.hpp"

#include <burnish/core/errors.hpp>

#include <dlfcn.h>
#include <fmt/core.h>

namespace burnish {
namespace {

Cuda open_cuda() {
    void* const library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        throw DeviceError(
            fmt::format("frames can stay on the GPU only with NVIDIA's CUDA driver ({})", dlerror()));
    }
    const auto load = [&]<class Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(dlsym(library, name));
        if (!function) {
            throw DeviceError(fmt::format("the CUDA driver lacks {}; update it", name));
        }
    };
    Cuda cuda{};
    load(cuda.init, "cuInit");
    load(cuda.get_error_string, "cuGetErrorString");
    load(cuda.gl_get_devices, "cuGLGetDevices_v2");
    load(cuda.retain_primary_context, "cuDevicePrimaryCtxRetain");
    load(cuda.release_primary_context, "cuDevicePrimaryCtxRelease_v2");
    load(cuda.push_context, "cuCtxPushCurrent_v2");
    load(cuda.pop_context, "cuCtxPopCurrent_v2");
    load(cuda.allocate, "cuMemAlloc_v2");
    load(cuda.free, "cuMemFree_v2");
    load(cuda.copy, "cuMemcpyDtoDAsync_v2");
    load(cuda.synchronize_stream, "cuStreamSynchronize");
    load(cuda.register_buffer, "cuGraphicsGLRegisterBuffer");
    load(cuda.unregister, "cuGraphicsUnregisterResource");
    load(cuda.map, "cuGraphicsMapResources");
    load(cuda.unmap, "cuGraphicsUnmapResources");
    load(cuda.get_mapped_pointer, "cuGraphicsResourceGetMappedPointer_v2");
    cuda.check(cuda.init(0), "start");
    return cuda;
}

} // namespace

const Cuda& Cuda::get() {
    static const Cuda cuda = open_cuda();
    return cuda;
}

void Cuda::check(int status, const char* action) const {
    if (status == 0) {
        return;
    }
    const char* reason = nullptr;
    get_error_string(status, &reason);
    throw DeviceError(fmt::format("CUDA cannot {}: {}", action, reason ? reason : "an unknown error"));
}

CudaContext::CudaContext() {
    constexpr int all_of_this_context = 1;
    unsigned count = 0;
    api.check(api.gl_get_devices(&count, &device_, 1, all_of_this_context),
              "find the renderer's device, which must be an NVIDIA GPU");
    api.check(api.retain_primary_context(&handle_, device_), "open the device");
}

std::shared_ptr<std::byte> CudaContext::allocate(std::size_t bytes) const {
    std::byte* memory = nullptr;
    api.check(api.allocate(&memory, bytes), "allocate the frames");
    return {memory, [context = shared_from_this()](std::byte* owned) {
                const Binding binding(*context);
                context->api.free(owned); // It waits for any work that still reads the memory.
            }};
}

} // namespace burnish
