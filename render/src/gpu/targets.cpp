#include "gpu/targets.hpp"

#include <burnish/core/errors.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace burnish {

std::size_t Targets::bytes() const {
    std::size_t total = 0;
    for (const auto& [attachment, texture] : textures_) {
        total += texture.bytes();
    }
    return total;
}

Size Targets::size_of(const Attachment& attachment) const {
    const int scale = attachment.multisampled && shape_.supersampled ? 2 : 1;
    return {shape_.size.width * scale, shape_.size.height * scale};
}

const GlTexture& Targets::texture(const Attachment& attachment) {
    const bool has_samples = attachment.multisampled && shape_.samples > 1;
    GlTexture& texture = textures_[{attachment.slot, attachment.format, has_samples}];
    if (texture) {
        return texture;
    }
    texture = GlTexture(gl_, {attachment.format, size_of(attachment),
                              attachment.mipmapped ? full_levels(shape_.size) : 1, shape_.layers,
                              has_samples && !shape_.supersampled ? shape_.samples : 1});
    if (attachment.mipmapped) {
        gl_.TextureParameteri(texture.name(), GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        gl_.TextureParameteri(texture.name(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gl_.TextureParameteri(texture.name(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    return texture;
}

GLuint Targets::plain_view(const Attachment& attachment) {
    GlObject& view = views_[attachment];
    if (!view) {
        view = make_plain_view(gl_, texture(attachment));
    }
    return view.name();
}

GlObject Targets::make_framebuffer_for(const std::vector<Attachment>& attachments, std::optional<int> layer) {
    GlObject framebuffer = make_framebuffer(gl_);
    std::vector<GLenum> colors;
    for (const Attachment& attachment : attachments) {
        GLenum point = GL_DEPTH_ATTACHMENT;
        if (attachment.format != GL_DEPTH_COMPONENT32F) {
            point = attachment.format == GL_NONE ? GL_NONE
                                                 : GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(colors.size());
            colors.push_back(point);
        }
        if (point != GL_NONE && layer) {
            gl_.NamedFramebufferTextureLayer(framebuffer.name(), point, texture(attachment).name(), 0,
                                             *layer);
        } else if (point != GL_NONE) {
            gl_.NamedFramebufferTexture(framebuffer.name(), point, texture(attachment).name(), 0);
        }
    }
    gl_.NamedFramebufferDrawBuffers(framebuffer.name(), static_cast<GLsizei>(colors.size()), colors.data());
    if (gl_.CheckNamedFramebufferStatus(framebuffer.name(), GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw DeviceError(fmt::format("the device cannot draw a picture of {}x{}: use a smaller size",
                                      shape_.size.width, shape_.size.height));
    }
    return framebuffer;
}

void Targets::bind(const std::vector<Attachment>& attachments, std::optional<int> layer) {
    GlObject& framebuffer = framebuffers_[{attachments, layer}];
    if (!framebuffer) {
        framebuffer = make_framebuffer_for(attachments, layer);
    }
    gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer.name());
    const Size size = size_of(attachments.front());
    gl_.Viewport(0, 0, size.width, size.height);
}

Targets& TargetPool::get(const TargetShape& shape) {
    constexpr int max_idle = 3;
    constexpr std::size_t max_idle_bytes = 256U << 20U;

    const auto found = std::ranges::find(recent_, shape, &Targets::shape);
    if (found == recent_.end()) {
        recent_.emplace_front(gl_, shape);
    } else {
        recent_.splice(recent_.begin(), recent_, found);
    }
    auto kept = std::next(recent_.begin());
    std::size_t bytes = 0;
    for (int count = 0; kept != recent_.end() && count < max_idle; ++count, ++kept) {
        bytes += kept->bytes();
        if (bytes > max_idle_bytes) {
            break;
        }
    }
    recent_.erase(kept, recent_.end());
    return recent_.front();
}

} // namespace burnish
