#include "read_back/cuda_sink.hpp"

namespace burnish {
namespace {

CudaFrame allocate_frame(const CudaContext& context, const FrameLayout& layout) {
    CudaFrame::Memory memory;
    for (const Output output : layout.get_outputs()) {
        memory.at(index_of(output)) =
            context.allocate(layout.bytes_per_view(output) * layout.get_count().value_or(1));
    }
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
        constexpr unsigned read_only = 1;
        release();
        buffer_ = GlBuffer(gl, bytes, 0);
        context_->api.check(context_->api.register_buffer(&resource_, buffer_.name(), read_only),
                            "share a buffer with OpenGL");
    }
    return buffer_;
}

CudaSink::CudaSink(Gl& gl, CudaBridge& bridge, const FrameLayout& layout)
    : gl_(gl), bridge_(bridge), api_(bridge.context().api), binding_(bridge.context()),
      frame_(allocate_frame(bridge.context(), layout)) {}

void CudaSink::receive(Targets& targets, ViewRange views) {
    constexpr std::size_t max_waiting = 128U << 20U;
    const std::size_t bytes = packed_bytes(frame_, views.count);
    if (waiting_bytes_ + bytes > max_waiting) {
        copy_waiting();
    }
    const std::size_t room = std::min(packed_bytes(frame_, frame_.get_count().value_or(1)), max_waiting);
    pack_outputs(gl_, targets, frame_, views.count, bridge_.reserve(gl_, std::max(room, bytes)),
                 waiting_bytes_);
    gl_.Flush();
    waiting_.push_back(views);
    waiting_bytes_ += bytes;
}

void CudaSink::copy_waiting() {
    if (std::exchange(waiting_bytes_, 0) == 0) {
        return;
    }
    api_.check(api_.map(1, bridge_.resource(), nullptr), "map OpenGL's buffer");
    std::byte* source = nullptr;
    std::size_t size = 0;
    int status = api_.get_mapped_pointer(&source, &size, *bridge_.resource());
    for (const ViewRange& views : std::exchange(waiting_, {})) {
        for (const Output output : frame_.get_outputs()) {
            const std::size_t stride = frame_.bytes_per_view(output);
            if (status == 0) {
                status = api_.copy(frame_.get(output).get() + stride * views.first, source,
                                   stride * views.count, nullptr);
            }
            source += stride * views.count;
        }
    }
    api_.unmap(1, bridge_.resource(), nullptr);
    api_.check(status, "copy the frames");
}

CudaFrame CudaSink::finish() {
    copy_waiting();
    api_.check(api_.synchronize_stream(nullptr), "finish the frames");
    return frame_;
}

} // namespace burnish
