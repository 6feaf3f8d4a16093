/// Move-only owners of OpenGL objects. Their context must be current when they are made and destroyed.
#pragma once

#include "gl/gl.hpp"

#include <algorithm>
#include <bit>

#include <burnish/core/image.hpp>

#include <cstddef>
#include <span>
#include <utility>

namespace burnish {

/// A name, and the memory that it counts for in `gpu_bytes`.
class GlObject {
public:
    using Delete = void (*)(const Gl&, GLuint);

    GlObject() = default;
    GlObject(Gl& gl, GLuint name, Delete destroy, std::size_t bytes = 0)
        : gl_(&gl), name_(name), destroy_(destroy), bytes_(bytes) {
        gl.stats.gpu_bytes += bytes;
    }
    GlObject(GlObject&& other) noexcept { swap(other); }
    GlObject& operator=(GlObject&& other) noexcept {
        GlObject(std::move(other)).swap(*this);
        return *this;
    }
    ~GlObject() {
        if (gl_) {
            destroy_(*gl_, name_);
            gl_->stats.gpu_bytes -= bytes_;
        }
    }

    explicit operator bool() const { return gl_ != nullptr; }
    GLuint name() const { return name_; }
    std::size_t bytes() const { return bytes_; }

protected:
    Gl& gl() const { return *gl_; }

private:
    void swap(GlObject& other) noexcept {
        std::swap(gl_, other.gl_);
        std::swap(name_, other.name_);
        std::swap(destroy_, other.destroy_);
        std::swap(bytes_, other.bytes_);
    }

    Gl* gl_ = nullptr;
    GLuint name_ = 0;
    Delete destroy_ = nullptr;
    std::size_t bytes_ = 0;
};

class GlBuffer : public GlObject {
public:
    GlBuffer() = default;
    GlBuffer(Gl& gl, std::size_t size, GLbitfield flags = GL_DYNAMIC_STORAGE_BIT);

    void write(std::size_t offset, std::span<const std::byte> data) const;
};

/// How texels lie in the client's memory.
struct PixelFormat {
    GLenum format;
    GLenum type;

    static PixelFormat of(int channels, PixelType type);
    static PixelFormat of(const Image& image) { return of(image.get_channels(), image.get_type()); }
};

inline int full_levels(Size size) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.width, size.height))));
}

struct TextureShape {
    GLenum format = GL_RGBA8;
    Size size{};
    int levels = 1;
    int layers = 0; ///< 0 for a texture that is not an array.
    int samples = 1;

    std::size_t bytes() const;
    bool operator==(const TextureShape&) const = default;
};

class GlTexture : public GlObject {
public:
    GlTexture() = default;
    GlTexture(Gl& gl, const TextureShape& shape);

    const TextureShape& shape() const { return shape_; }

    /// Fills a rectangle that starts in the top row.
    void write(int level, int left, Size size, PixelFormat format, std::span<const std::byte> data) const;

private:
    TextureShape shape_;
};

/// A buffer that shaders read as rows of four 32-bit integers, or with GL_R32UI as single ones.
GlObject make_buffer_texture(Gl& gl, const GlBuffer& buffer, GLenum format = GL_RGBA32UI);
std::size_t max_table_bytes(const Gl& gl);
/// The first level of an array, in another format of the same size.
GlObject make_texture_view(Gl& gl, const GlTexture& texture, GLenum format);
/// The format that shows a texel's bits as 32-bit integers.
GLenum integer_format_for(GLenum format);
GlObject make_query(Gl& gl, GLenum target = GL_TIMESTAMP);
GlObject make_sampler(Gl& gl);
GlObject make_framebuffer(Gl& gl);
GlObject make_vertex_array(Gl& gl);

} // namespace burnish
