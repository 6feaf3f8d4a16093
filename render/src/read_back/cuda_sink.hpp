#pragma once

#include "read_back/cuda.hpp"
#include "read_back/sink.hpp"

namespace burnish {

/// A buffer that both OpenGL and CUDA know. Making one is slow, so a renderer keeps it between batches.
class CudaBridge {
public:
    /// CUDA's flags for read-only and for write-discard.
    enum class Direction : std::uint8_t { TO_CUDA = 1, TO_OPENGL = 2 };

    explicit CudaBridge(Direction direction)
        : context_(std::make_shared<CudaContext>()), direction_(direction) {}
    CudaBridge(const CudaBridge&) = delete;
    CudaBridge& operator=(const CudaBridge&) = delete;
    ~CudaBridge() { release(); }

    const CudaContext& context() const { return *context_; }
    const std::shared_ptr<CudaPool>& pool() const { return pool_; }
    const GlBuffer& reserve(Gl& gl, std::size_t bytes);
    /// Lends the buffer to CUDA for some copies, which return CUDA's status. The context must be current.
    void copy(const std::function<int(std::byte* mapped)>& copies);
    /// Copies from CUDA's memory on this device.
    const GlBuffer& fill(Gl& gl, const std::byte* from, std::size_t bytes);

private:
    void release();

    std::shared_ptr<CudaContext> context_;
    std::shared_ptr<CudaPool> pool_ = std::make_shared<CudaPool>(context_);
    Direction direction_;
    GlBuffer buffer_;
    void* resource_ = nullptr;
};

/// Fills a frame in the GPU's memory. It copies, since a pointer into OpenGL's buffer lasts only while that
/// is mapped. The GPU pauses as it turns from OpenGL to CUDA and back, so several batches are copied at once.
class CudaSink final : public Sink {
public:
    CudaSink(Resources& resources, CudaBridge& bridge, const FrameLayout& layout);

    void receive(Targets& targets, ViewRange views) override;
    CudaFrame finish();

private:
    void copy_waiting();

    Resources& resources_;
    Gl& gl_;
    CudaBridge& bridge_;
    const Cuda& api_;
    CudaContext::Binding binding_;
    CudaFrame frame_;
    std::vector<ViewRange> waiting_; ///< The views that wait in the bridge's buffer, one after another.
    std::size_t waiting_bytes_ = 0;
};

} // namespace burnish
