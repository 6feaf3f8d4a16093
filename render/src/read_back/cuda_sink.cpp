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
    pack_outputs(gl_, targets, frame_, views.count, bridge_.reserve(gl_, packed_bytes(frame_, views.count)));
    api_.check(api_.map(1, bridge_.resource(), nullptr), "map OpenGL's buffer");
    std::byte* source = nullptr;
    std::size_t size = 0;
    int status = api_.get_mapped_pointer(&source, &size, *bridge_.resource());
    for (const Output output : frame_.get_outputs()) {
        const std::size_t stride = frame_.bytes_per_view(output);
        if (status == 0) {
            status = api_.copy(frame_.get(output).get() + stride * views.first, source, stride * views.count,
                               nullptr);
        }
        source += stride * views.count;
    }
    api_.unmap(1, bridge_.resource(), nullptr);
    api_.check(status, "copy the frames");
}

CudaFrame CudaSink::finish() {
    api_.check(api_.synchronize_stream(nullptr), "finish the frames");
    return frame_;
}

} // namespace burnish
