#include "window/ui_renderer.hpp"

#include "gpu/programs.hpp"

namespace burnish {

using detail::UiVertex;

UiRenderer::UiRenderer(const GetProcAddress& get_proc_address) {
    gl_.load(get_proc_address);
    program_ = make_program(gl_, detail::make_window_source());
    vertex_array_ = make_vertex_array(gl_);
    const GLuint name = vertex_array_.name();
    gl_.VertexArrayAttribFormat(name, 0, 2, GL_FLOAT, GL_FALSE, offsetof(UiVertex, position));
    gl_.VertexArrayAttribFormat(name, 1, 2, GL_FLOAT, GL_FALSE, offsetof(UiVertex, uv));
    gl_.VertexArrayAttribFormat(name, 2, 4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(UiVertex, tint));
    for (GLuint location = 0; location < 3; ++location) {
        gl_.VertexArrayAttribBinding(name, location, 0);
        gl_.EnableVertexArrayAttrib(name, location);
    }
    gl_.BindVertexArray(name);
    gl_.UseProgram(program_.name());
    gl_.Enable(GL_BLEND);
    gl_.BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    gl_.ClearColor(0.2f, 0.2f, 0.2f, 1);
}

GLuint UiRenderer::texture_for(const Image& image, Uploads& earlier) {
    const void* const address = image.bytes().data();
    uploads_.insert(earlier.extract(address));
    auto& [kept, texture] = uploads_[address];
    if (!texture) {
        kept = image;
        texture = GlTexture(gl_, {.size = image.get_size()});
        texture.write(0, 0, image.get_size(), PixelFormat::of(image), image.bytes());
        gl_.TextureParameteri(texture.name(), GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        gl_.TextureParameteri(texture.name(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gl_.TextureParameteri(texture.name(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    return texture.name();
}

void UiRenderer::draw(std::span<const detail::UiDrawCommand> commands, Size size) {
    Uploads earlier = std::exchange(uploads_, {});
    gl_.Viewport(0, 0, size.width, size.height);
    gl_.Uniform2f(0, static_cast<float>(size.width), static_cast<float>(size.height));
    gl_.Disable(GL_SCISSOR_TEST);
    gl_.Clear(GL_COLOR_BUFFER_BIT);
    gl_.Enable(GL_SCISSOR_TEST);
    for (const detail::UiDrawCommand& command : commands) {
        const std::span<const std::byte> bytes = std::as_bytes(std::span(command.triangles));
        const GlBuffer vertices(gl_, bytes.size());
        vertices.write(0, bytes);
        const glm::ivec4 clip = command.clip;
        gl_.Scissor(clip.x, size.height - clip.w, std::max(clip.z - clip.x, 0), std::max(clip.w - clip.y, 0));
        gl_.BindTextureUnit(0, texture_for(command.image, earlier));
        gl_.VertexArrayVertexBuffer(vertex_array_.name(), 0, vertices.name(), 0, sizeof(UiVertex));
        gl_.DrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(command.triangles.size()));
    }
    gl_.check();
}

} // namespace burnish
