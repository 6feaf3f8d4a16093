#include "read_back/framebuffer_sink.hpp"

#include "passes/draw_screen.hpp"

#include <burnish/core/detail/require.hpp>

namespace burnish {
namespace {

/// A blit needs the same format at both ends. GL_NONE if there is no depth.
GLenum depth_format(const Gl& gl, GLuint framebuffer) {
    const GLenum depth = framebuffer == 0 ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    const auto ask = [&](GLenum name) {
        GLint value = 0;
        gl.GetNamedFramebufferAttachmentParameteriv(framebuffer, depth, name, &value);
        return value;
    };
    if (ask(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE) {
        return GL_NONE;
    }
    const bool has_stencil = ask(GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    if (ask(GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT) {
        return has_stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    }
    switch (ask(GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE)) {
    case 16: return GL_DEPTH_COMPONENT16;
    case 32: return GL_DEPTH_COMPONENT32;
    default: return has_stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    }
}

} // namespace

FramebufferSink::FramebufferSink(Resources& resources, const DrawOptions& options)
    : resources_(resources), options_(options) {
    const Gl& gl = resources.gl;
    detail::require((options.framebuffer == 0 || gl.IsFramebuffer(options.framebuffer)) &&
                        gl.CheckNamedFramebufferStatus(options.framebuffer, GL_DRAW_FRAMEBUFFER) ==
                            GL_FRAMEBUFFER_COMPLETE,
                    "framebuffer names no complete framebuffer of the current context");
}

GLuint FramebufferSink::copy_depth(GlTexture& copy) const {
    Gl& gl = resources_.gl;
    const glm::ivec4& from = options_.viewport;
    const TextureShape shape{.format = depth_format(gl, options_.framebuffer), .size = {from.z, from.w}};
    if (options_.clear || shape.format == GL_NONE) {
        return 0;
    }
    if (copy.shape() != shape) {
        copy = GlTexture(gl, shape);
    }
    const GlObject target = make_framebuffer(gl);
    gl.NamedFramebufferTexture(target.name(), GL_DEPTH_ATTACHMENT, copy.name(), 0);
    gl.BlitNamedFramebuffer(options_.framebuffer, target.name(), from.x, from.y, from.x + from.z,
                            from.y + from.w, 0, 0, from.z, from.w, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    return copy.name();
}

void FramebufferSink::receive(Targets& targets, ViewRange) {
    const Gl& gl = resources_.gl;
    const glm::ivec4& viewport = options_.viewport;
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, options_.framebuffer);
    gl.Viewport(viewport.x, viewport.y, viewport.z, viewport.w);
    gl.ClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    bind_samplers(gl, targets, {resource_of(Output::COLOR), Resource::DEPTH_SAMPLES});
    const detail::ScreenKey key{.pass = detail::ScreenPass::EXPORT,
                                .samples = static_cast<std::uint8_t>(targets.shape().samples)};
    draw_screen(resources_, resources_.programs.get(key), 1,
                options_.clear ? ScreenState::REPLACE_WITH_DEPTH : ScreenState::BLEND_WITH_DEPTH);
}

} // namespace burnish
