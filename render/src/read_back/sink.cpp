#include "read_back/sink.hpp"

namespace burnish {

void read_layers(const Gl& gl, Targets& targets, Output output, int count, void* destination) {
    const Size size = targets.shape().size;
    const OutputFormat format = format_of(output);
    const PixelFormat pixels = PixelFormat::of(format.channels, format.type);
    const std::size_t bytes =
        std::min<std::size_t>(size.area() * format.bytes_per_pixel() * count, INT32_MAX);
    gl.GetTextureSubImage(targets.texture(resource_of(output)).name(), 0, 0, 0, 0, size.width, size.height,
                          count, pixels.format, pixels.type, static_cast<GLsizei>(bytes), destination);
}

void pack_outputs(const Gl& gl, Targets& targets, const FrameLayout& layout, int count,
                  const GlBuffer& buffer, std::size_t offset) {
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, buffer.name());
    for (const Output output : layout.get_outputs()) {
        read_layers(gl, targets, output, count, std::bit_cast<void*>(offset));
        offset += layout.bytes_per_view(output) * count;
    }
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

std::size_t packed_bytes(const FrameLayout& layout, int count) {
    std::size_t bytes = 0;
    for (const Output output : layout.get_outputs()) {
        bytes += layout.bytes_per_view(output) * count;
    }
    return bytes;
}

} // namespace burnish
