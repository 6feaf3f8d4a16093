#pragma once
/// The few functions of NVIDIA's CUDA driver that are needed. It is opened at run time, so building needs no
/// CUDA.

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>

namespace burnish {

/// Each returns 0, or an error's code. Handles and device pointers are pointers here.
struct Cuda {
    int (*init)(unsigned flags);
    int (*get_error_string)(int error, const char** text);
    int (*get_device)(int* device, int number);
    int (*gl_get_devices)(unsigned* count, int* devices, unsigned room, int which);
    int (*retain_primary_context)(void** context, int device);
    int (*release_primary_context)(int device);
    int (*push_context)(void* context);
    int (*pop_context)(void** context);
    int (*allocate)(std::byte** memory, std::size_t bytes);
    int (*free)(std::byte* memory);
    int (*copy)(std::byte* to, const std::byte* from, std::size_t bytes, void* stream);
    int (*copy_to_host)(void* to, const void* from, std::size_t bytes);
    int (*synchronize_context)();
    int (*synchronize_stream)(void* stream);
    int (*register_buffer)(void** resource, unsigned buffer, unsigned flags);
    int (*unregister)(void* resource);
    int (*map)(unsigned count, void** resources, void* stream);
    int (*unmap)(unsigned count, void** resources, void* stream);
    int (*get_mapped_pointer)(std::byte** memory, std::size_t* bytes, void* resource);

    /// These two throw `DeviceError`.
    static const Cuda& get();
    void check(int status, const char* action) const;
};

/// A share in the primary context of a device. PyTorch uses that one.
class CudaContext : public std::enable_shared_from_this<CudaContext> {
public:
    /// On the device of the current OpenGL context.
    CudaContext();
    explicit CudaContext(int number);
    CudaContext(const CudaContext&) = delete;
    CudaContext& operator=(const CudaContext&) = delete;
    ~CudaContext() { api.release_primary_context(device_); }

    int device() const { return device_; }
    /// The context must be current. The memory keeps it alive, and may be freed on any thread.
    std::shared_ptr<std::byte> allocate(std::size_t bytes) const;

    /// Makes the context current on this thread, and puts back what was there.
    class Binding {
    public:
        explicit Binding(const CudaContext& context) : api_(context.api) {
            api_.push_context(context.handle_);
        }
        Binding(const Binding&) = delete;
        Binding& operator=(const Binding&) = delete;
        ~Binding() {
            void* popped = nullptr;
            api_.pop_context(&popped);
        }

    private:
        const Cuda& api_;
    };

    const Cuda& api = Cuda::get();

private:
    int device_ = 0;
    void* handle_ = nullptr;
};

/// Keeps the memory of a few dead arrays for the next frame, since allocating it costs a millisecond.
class CudaPool : public std::enable_shared_from_this<CudaPool> {
public:
    explicit CudaPool(std::shared_ptr<const CudaContext> context) : context_(std::move(context)) {}

    /// As `CudaContext::allocate`. The memory may outlive the pool.
    std::shared_ptr<std::byte> allocate(std::size_t bytes);
    /// Frees what is kept.
    void clear();

private:
    std::shared_ptr<const CudaContext> context_;
    std::mutex mutex_;
    std::multimap<std::size_t, std::shared_ptr<std::byte>> kept_; ///< By size.
};

} // namespace burnish
