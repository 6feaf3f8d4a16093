#include "read_back/cuda_sink.hpp"

namespace burnish {
namespace {

CudaFrame allocate_frame(const CudaContext& context, const std::shared_ptr<CudaPool>& pool,
                         const FrameLayout& layout) {
    CudaFrame::Memory memory;
    for (const Output output : layout.get_outputs()) {
        memory.at(index_of(output)) =
            pool->allocate(layout.bytes_per_view(output) * layout.get_count().value_or(1));
    }
    pool->clear();
    return {layout, context.device(), std::move(memory)};
}

} // namespace

void CudaBridge::release() {
    if (resource_) {
        const CudaContext::Binding binding(*context_);
        context_->api.unregister(std::exchange(resource_, nullptr));
    }
    buffer_ = {};
}

const GlBuffer& CudaBridge::reserve(Gl& gl, std::size_t bytes) {
    if (!resource_ || buffer_.bytes() < bytes) {
        release();
        buffer_ = GlBuffer(gl, bytes, 0);
        context_->api.check(
            context_->api.register_buffer(&resource_, buffer_.name(), static_cast<unsigned>(direction_)),
            "share a buffer with OpenGL");
    }
    return buffer_;
}

void CudaBridge::copy(const std::function<int(std::byte* mapped)>& copies) {
    const Cuda& api = context_->api;
    api.check(api.map(1, &resource_, nullptr), "map OpenGL's buffer");
    std::byte* mapped = nullptr;
    std::size_t size = 0;
    int status = api.get_mapped_pointer(&mapped, &size, resource_);
    status = status == 0 ? copies(mapped) : status;
    api.unmap(1, &resource_, nullptr);
    api.check(status, "copy to or from OpenGL's buffer");
}

const GlBuffer& CudaBridge::fill(Gl& gl, const std::byte* from, std::size_t bytes) {
    const CudaContext::Binding binding(*context_);
    reserve(gl, bytes);
    copy([&](std::byte* mapped) { return context_->api.copy(mapped, from, bytes, nullptr); });
    return buffer_;
}

CudaSink::CudaSink(Resources& resources, CudaBridge& bridge, const FrameLayout& layout)
    : resources_(resources), gl_(resources.gl), bridge_(bridge), api_(bridge.context().api),
      binding_(bridge.context()), frame_(allocate_frame(bridge.context(), bridge.pool(), layout)) {}

void CudaSink::receive(Targets& targets, ViewRange views) {
    constexpr std::size_t max_waiting = 128U << 20U;
    const std::size_t bytes = packed_bytes(frame_, views.count);
    const std::size_t room = std::min(packed_bytes(frame_, frame_.get_count().value_or(1)), max_waiting);
    if (waiting_bytes_ + bytes > room) {
        copy_waiting();
    }
    pack_outputs(resources_, targets, frame_, views.count, bridge_.reserve(gl_, std::max(room, bytes)),
                 waiting_bytes_);
    gl_.Flush();
    waiting_.push_back(views);
    waiting_bytes_ += bytes;
}

void CudaSink::copy_waiting() {
    if (std::exchange(waiting_bytes_, 0) == 0) {
        return;
    }
    bridge_.copy([&](const std::byte* packed) {
        int status = 0;
        for (const ViewRange& views : std::exchange(waiting_, {})) {
            const std::byte* source = std::exchange(packed, packed + packed_bytes(frame_, views.count));
            for (const Output output : frame_.get_outputs()) {
                const std::size_t stride = frame_.bytes_per_view(output);
                if (status == 0) {
                    status = api_.copy(frame_.get(output).get() + stride * views.first, source,
                                       stride * views.count, nullptr);
                }
                source += stride * views.count;
            }
        }
        return status;
    });
}

CudaFrame CudaSink::finish() {
    copy_waiting();
    api_.check(api_.synchronize_stream(nullptr), "finish the frames");
    return frame_;
}

} // namespace burnish
