#pragma once

#include "read_back/cuda.hpp"
#include "read_back/sink.hpp"

namespace burnish {

/// A buffer that both OpenGL and CUDA know. Making one is slow, so a renderer keeps it between batches.
class CudaBridge {
public:
    CudaBridge() : context_(std::make_shared<CudaContext>()) {}
    CudaBridge(const CudaBridge&) = delete;
    CudaBridge& operator=(const CudaBridge&) = delete;
    ~CudaBridge() { release(); }

    const CudaContext& context() const { return *context_; }
    const GlBuffer& reserve(Gl& gl, std::size_t bytes);
    void** resource() { return &resource_; }

private:
    void release();

    std::shared_ptr<CudaContext> context_;
    GlBuffer buffer_;
    void* resource_ = nullptr;
};

/// Fills a frame in the GPU's memory. It copies, since a pointer into OpenGL's buffer lasts only while that
/// is mapped. The GPU pauses as it turns from OpenGL to CUDA and back, so several batches are copied at once.
class CudaSink final : public Sink {
public:
    CudaSink(Gl& gl, CudaBridge& bridge, const FrameLayout& layout);

    void receive(Targets& targets, ViewRange views) override;
    CudaFrame finish();

private:
    void copy_waiting();

    Gl& gl_;
    CudaBridge& bridge_;
    const Cuda& api_;
    CudaContext::Binding binding_;
    CudaFrame frame_;
    std::vector<ViewRange> waiting_; ///< In the bridge, one after another.
    std::size_t waiting_bytes_ = 0;
};

} // namespace burnish
