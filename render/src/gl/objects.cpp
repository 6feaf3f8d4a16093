#include "gl/objects.hpp"

#include <burnish/core/errors.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace burnish {
namespace {

template <auto Delete> void delete_one(const Gl& gl, GLuint name) { (gl.*Delete)(1, &name); }

template <class Create, class... Arguments> GLuint create_one(Create create, Arguments... arguments) {
    GLuint name = 0;
    create(arguments..., 1, &name);
    return name;
}

GLenum target_of(const TextureShape& shape) {
    if (shape.layers == 0) {
        return GL_TEXTURE_2D;
    }
    return shape.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE_ARRAY : GL_TEXTURE_2D_ARRAY;
}

std::size_t bytes_per_texel(GLenum format) {
    switch (format) {
    case GL_RGBA32F: return 16;
    case GL_RGBA16:
    case GL_RGBA16F:
    case GL_RG32F: return 8;
    case GL_R8: return 1;
    default: return 4;
    }
}

} // namespace

GlBuffer::GlBuffer(Gl& gl, std::size_t size, GLbitfield flags)
    : GlObject(gl, create_one(gl.CreateBuffers), delete_one<&Gl::DeleteBuffers>,
               std::max<std::size_t>(size, 16)) {
    gl.NamedBufferStorage(name(), static_cast<GLsizeiptr>(bytes()), nullptr, flags);
    gl.check();
}

void GlBuffer::write(std::size_t offset, std::span<const std::byte> data) const {
    if (data.empty()) {
        return;
    }
    gl().NamedBufferSubData(name(), static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(data.size()),
                            data.data());
    gl().stats.bytes_uploaded += data.size();
}

PixelFormat PixelFormat::of(int channels, PixelType type) {
    constexpr std::array<GLenum, 4> formats{GL_RED, GL_RG, GL_RGB, GL_RGBA};
    const GLenum format = formats.at(channels - 1);
    switch (type) {
    case PixelType::UINT8: return {format, GL_UNSIGNED_BYTE};
    case PixelType::UINT16: return {format, GL_UNSIGNED_SHORT};
    case PixelType::UINT32: return {GL_RED_INTEGER, GL_UNSIGNED_INT};
    case PixelType::INT32: return {GL_RED_INTEGER, GL_INT};
    default: return {format, GL_FLOAT};
    }
}

std::size_t TextureShape::bytes() const {
    std::size_t texels = 0;
    for (int level = 0; level < levels; ++level) {
        texels += Size(std::max(size.width >> level, 1), std::max(size.height >> level, 1)).area();
    }
    return texels * bytes_per_texel(format) * std::max(layers, 1) * samples;
}

GlTexture::GlTexture(Gl& gl, const TextureShape& shape)
    : GlObject(gl, create_one(gl.CreateTextures, target_of(shape)), delete_one<&Gl::DeleteTextures>,
               shape.bytes()),
      shape_(shape) {
    const auto [width, height] = shape.size;
    if (shape.layers == 0) {
        gl.TextureStorage2D(name(), shape.levels, shape.format, width, height);
    } else if (shape.samples == 1) {
        gl.TextureStorage3D(name(), shape.levels, shape.format, width, height, shape.layers);
    } else {
        gl.TextureStorage3DMultisample(name(), shape.samples, shape.format, width, height, shape.layers,
                                       GL_TRUE);
    }
    gl.check();
}

void GlTexture::write(int level, int left, Size size, PixelFormat format,
                      std::span<const std::byte> data) const {
    gl().TextureSubImage2D(name(), level, left, 0, size.width, size.height, format.format, format.type,
                           data.data());
    gl().stats.bytes_uploaded += data.size();
}

std::size_t max_table_bytes(const Gl& gl) {
    return 16 * std::max<std::size_t>(gl.integer(GL_MAX_TEXTURE_BUFFER_SIZE), gl.profile.min_buffer_texels);
}

GlObject make_buffer_texture(Gl& gl, const GlBuffer& buffer, GLenum format) {
    if (const std::size_t most = max_table_bytes(gl) / (format == GL_R32UI ? 4 : 1); buffer.bytes() > most) {
        throw DeviceError(fmt::format("the scene needs a table of {} bytes, and this device's limit is {}",
                                      buffer.bytes(), most));
    }
    GlObject texture(gl, create_one(gl.CreateTextures, GLenum{GL_TEXTURE_BUFFER}),
                     delete_one<&Gl::DeleteTextures>);
    gl.TextureBuffer(texture.name(), format, buffer.name());
    return texture;
}

GLenum integer_format_for(GLenum format) {
    const std::size_t bytes = bytes_per_texel(format);
    return bytes == 4 ? GL_R32UI : bytes == 8 ? GL_RG32UI : GL_RGBA32UI;
}

GlObject make_texture_view(Gl& gl, const GlTexture& texture, GLenum format) {
    GlObject view(gl, create_one(gl.GenTextures), delete_one<&Gl::DeleteTextures>);
    gl.TextureView(view.name(), target_of(texture.shape()), texture.name(), format, 0, 1, 0,
                   texture.shape().layers);
    if (texture.shape().samples == 1) { // Integers cannot be filtered.
        gl.TextureParameteri(view.name(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl.TextureParameteri(view.name(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    return view;
}

GlObject make_query(Gl& gl, GLenum target) {
    return {gl, create_one(gl.CreateQueries, target), delete_one<&Gl::DeleteQueries>};
}

GlObject make_sampler(Gl& gl) { return {gl, create_one(gl.CreateSamplers), delete_one<&Gl::DeleteSamplers>}; }

GlObject make_framebuffer(Gl& gl) {
    return {gl, create_one(gl.CreateFramebuffers), delete_one<&Gl::DeleteFramebuffers>};
}

GlObject make_vertex_array(Gl& gl) {
    return {gl, create_one(gl.CreateVertexArrays), delete_one<&Gl::DeleteVertexArrays>};
}

} // namespace burnish
