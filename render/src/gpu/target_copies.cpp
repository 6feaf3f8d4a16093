#include "gpu/target_copies.hpp"

namespace burnish {
namespace {

using detail::Kernel;

void dispatch_over(const Gl& gl, const GlTexture& texture, int layers) {
    const auto [width, height] = texture.shape().size;
    gl.DispatchCompute((width + 31) / 32, (height + 7) / 8, layers);
    finish_writes(gl);
}

} // namespace

void fill_layers(Resources& resources, Targets& targets, Resource target, int layers, std::uint32_t bits) {
    const Gl& gl = resources.gl;
    const GlTexture& texture = targets.texture(target);
    const GLenum format = integer_format_for(texture.shape().format);
    if (!gl.profile.copies_in_compute) {
        const glm::uvec4 texel(bits);
        gl.ClearTexSubImage(targets.view(target, format), 0, 0, 0, 0, texture.shape().size.width,
                            texture.shape().size.height, layers, GL_RGBA_INTEGER, GL_UNSIGNED_INT, &texel);
        return;
    }
    gl.BindImageTexture(7, targets.view(target, format), 0, GL_TRUE, 0, GL_WRITE_ONLY, format);
    gl.UseProgram(resources.programs.get(detail::KernelKey{Kernel::FILL}));
    gl.Uniform4ui(0, bits, bits, bits, bits);
    dispatch_over(gl, texture, layers);
}

void read_layers(const Gl& gl, Targets& targets, Output output, int layers, void* destination) {
    const Size size = targets.shape().size;
    const OutputFormat format = format_of(output);
    const PixelFormat pixels = PixelFormat::of(format.channels, format.type);
    const std::size_t bytes =
        std::min<std::size_t>(size.area() * format.bytes_per_pixel() * layers, INT32_MAX);
    gl.PixelStorei(GL_PACK_ALIGNMENT, 1);
    gl.GetTextureSubImage(targets.texture(resource_of(output)).name(), 0, 0, 0, 0, size.width, size.height,
                          layers, pixels.format, pixels.type, static_cast<GLsizei>(bytes), destination);
}

void write_layers(const Gl& gl, Targets& targets, Output output, int layers, const void* source) {
    const auto [width, height] = targets.shape().size;
    const PixelFormat pixels = PixelFormat::of(format_of(output).channels, format_of(output).type);
    gl.PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gl.TextureSubImage3D(targets.texture(resource_of(output)).name(), 0, 0, 0, 0, width, height, layers,
                         pixels.format, pixels.type, source);
}

void pack_layers(Resources& resources, Targets& targets, Output output, int layers, const GlBuffer& buffer,
                 std::size_t offset) {
    const Gl& gl = resources.gl;
    if (!gl.profile.copies_in_compute || format_of(output).bytes_per_pixel() % 4 != 0 ||
        buffer.bytes() > max_storage_bytes(gl)) {
        gl.BindBuffer(GL_PIXEL_PACK_BUFFER, buffer.name());
        read_layers(gl, targets, output, layers, std::bit_cast<void*>(offset));
        gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
        return;
    }
    const GlTexture& texture = targets.texture(resource_of(output));
    gl.BindSampler(detail::unit::first_map, 0);
    gl.BindTextureUnit(detail::unit::first_map,
                       targets.view(resource_of(output), integer_format_for(texture.shape().format)));
    gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer.name());
    gl.UseProgram(resources.programs.get(detail::KernelKey{Kernel::PACK}));
    gl.Uniform2i(0, static_cast<GLint>(offset / 4),
                 static_cast<GLint>(format_of(output).bytes_per_pixel() / 4));
    dispatch_over(gl, texture, layers);
}

void prepare_copies(Resources& resources) {
    if (resources.gl.profile.copies_in_compute) {
        resources.programs.get(detail::KernelKey{Kernel::FILL});
        resources.programs.get(detail::KernelKey{Kernel::PACK});
    }
}

} // namespace burnish
