#include "read_back/cuda.hpp"

#include <burnish/core/detail/symbols.hpp>

#include <burnish/render/detail/cuda_memory.hpp>

#include <dlfcn.h>
#include <fmt/format.h>

namespace burnish {
namespace {

Cuda open_cuda() {
    void* const library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        throw DeviceError(
            fmt::format("arrays can stay on the GPU only with NVIDIA's CUDA driver ({})", dlerror()));
    }
    const detail::SymbolLoader<DeviceError> load{library, "the CUDA driver lacks {}; update it"};
    Cuda cuda{};
    load(cuda.init, "cuInit");
    load(cuda.get_error_string, "cuGetErrorString");
    load(cuda.get_device, "cuDeviceGet");
    load(cuda.copy_to_host, "cuMemcpyDtoH_v2");
    load(cuda.synchronize_context, "cuCtxSynchronize");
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

CudaContext::CudaContext(int number) {
    api.check(api.get_device(&device_, number), "find the array's device");
    api.check(api.retain_primary_context(&handle_, device_), "open the device");
}

void detail::copy_from_cuda(int device, const void* from, std::span<std::byte> to) {
    const CudaContext context(device);
    const CudaContext::Binding binding(context);
    context.api.check(context.api.copy_to_host(to.data(), from, to.size()), "read the array");
}

std::shared_ptr<std::byte> CudaContext::allocate(std::size_t bytes) const {
    std::byte* memory = nullptr;
    api.check(api.allocate(&memory, bytes), "allocate memory");
    return {memory, [context = shared_from_this()](std::byte* owned) {
                const Binding binding(*context);
                context->api.free(owned); // It waits for any work that still reads the memory.
            }};
}

std::shared_ptr<std::byte> CudaPool::allocate(std::size_t bytes) {
    std::shared_ptr<std::byte> memory;
    {
        const std::scoped_lock lock(mutex_);
        if (auto node = kept_.extract(bytes)) {
            memory = std::move(node.mapped());
        }
    }
    if (memory) { // Any stream of its last user may still be reading it.
        context_->api.check(context_->api.synchronize_context(), "wait for the device");
    } else {
        memory = context_->allocate(bytes);
    }
    std::byte* const address = memory.get();
    return {address, [pool = weak_from_this(), memory = std::move(memory), bytes](std::byte*) mutable {
                constexpr std::size_t max_kept = 8;
                const std::shared_ptr<std::byte> dead = std::move(memory);
                if (const std::shared_ptr<CudaPool> alive = pool.lock(); alive) {
                    const std::scoped_lock lock(alive->mutex_);
                    if (alive->kept_.size() < max_kept) {
                        alive->kept_.emplace(bytes, dead);
                    }
                }
            }};
}

void CudaPool::clear() {
    const std::scoped_lock lock(mutex_);
    kept_.clear();
}

} // namespace burnish
