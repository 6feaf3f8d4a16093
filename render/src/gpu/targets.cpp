#include "gpu/targets.hpp"

#include <burnish/core/errors.hpp>
#include <burnish/shading/detail/ray_records.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace burnish {
namespace {

GLenum target_format_of(Output output) {
    constexpr std::array<GLenum, 4> float_formats{GL_R32F, GL_RG32F, GL_RGBA32F, GL_RGBA32F};
    switch (format_of(output).type) {
    case PixelType::UINT8: return output == Output::COLOR ? GL_SRGB8_ALPHA8 : GL_R8;
    case PixelType::UINT32: return GL_R32UI;
    case PixelType::INT32: return GL_R32I;
    default: return float_formats.at(format_of(output).channels - 1);
    }
}

GLenum target_format_of(Resource target, bool half_float) {
    if (const std::optional<Output> output = output_of(target)) {
        return target_format_of(*output);
    }
    if (target >= Resource::DEPTH_SAMPLES && target <= Resource::LAST_LAYER_DEPTHS) {
        return GL_DEPTH_COMPONENT32F;
    }
    switch (target) {
    case Resource::SHADOW_MAPS:
    case Resource::AOV_DEPTH: return GL_DEPTH_COMPONENT32F;
    case Resource::DISPLAY_SAMPLES: return GL_SRGB8_ALPHA8;
    case Resource::SCENE_DEPTH: return GL_R32F;
    case Resource::NOISY_OCCLUSION: return GL_RGBA32F;
    case Resource::AMBIENT_OCCLUSION: return GL_RG32F;
    default: return half_float ? GL_RGBA16F : GL_RGBA32F;
    }
}

} // namespace

std::size_t Targets::bytes() const {
    std::size_t total = 0;
    for (const Targets* level = this; level != nullptr; level = level->half_.get()) {
        for (const auto& [target, texture] : level->textures_) {
            total += texture.bytes();
        }
    }
    return total;
}

Targets& Targets::half() {
    if (!half_) {
        half_ = std::make_unique<Targets>(gl_, shape_.halved());
    }
    return *half_;
}

TextureShape Targets::shape_of(Resource target) const {
    TextureShape shape{.format = target_format_of(target, shape_.half_float),
                       .size = shape_.size,
                       .levels = target == Resource::SCENE_COLOR ? full_levels(shape_.size) : 1,
                       .layers = shape_.layers};
    if (target == Resource::PATH_SUMS || target == Resource::DENOISED) {
        shape.layers =
            target == Resource::PATH_SUMS ? detail::sum_layer::count : detail::denoise_layer::count;
    }
    const bool has_samples = target >= Resource::DEPTH_SAMPLES && target <= Resource::UNLIT_SAMPLES;
    if (has_samples && shape_.supersampled) {
        shape.size = {2 * shape_.size.width, 2 * shape_.size.height};
    } else if (has_samples) {
        shape.samples = shape_.samples;
    }
    return shape;
}

const GlTexture& Targets::texture(Resource target) {
    GlTexture& texture = textures_[target];
    if (texture) {
        return texture;
    }
    texture = GlTexture(gl_, shape_of(target));
    if (target == Resource::SCENE_COLOR) {
        gl_.TextureParameteri(texture.name(), GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        gl_.TextureParameteri(texture.name(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gl_.TextureParameteri(texture.name(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    return texture;
}

GLuint Targets::view(Resource target, GLenum format) {
    GlObject& view = views_[{target, format}];
    if (!view) {
        view = make_texture_view(gl_, texture(target), format);
    }
    return view.name();
}

void Targets::bind_image(GLuint unit, Resource target) {
    const GLenum format = texture(target).shape().format;
    const bool is_srgb = format == GL_SRGB8_ALPHA8;
    gl_.BindImageTexture(unit, is_srgb ? view(target, GL_RGBA8) : texture(target).name(), 0, GL_TRUE, 0,
                         GL_READ_WRITE, is_srgb ? GL_RGBA8 : format);
}

GlObject Targets::make_framebuffer_for(const std::vector<Resource>& targets, std::optional<int> layer) {
    GlObject framebuffer = make_framebuffer(gl_);
    std::vector<GLenum> colors;
    for (const Resource target : targets) {
        const GlTexture& attached = texture(target);
        const GLenum point = attached.shape().format == GL_DEPTH_COMPONENT32F
                                 ? GL_DEPTH_ATTACHMENT
                                 : colors.emplace_back(GL_COLOR_ATTACHMENT0 + colors.size());
        if (layer) {
            gl_.NamedFramebufferTextureLayer(framebuffer.name(), point, attached.name(), 0, *layer);
        } else {
            gl_.NamedFramebufferTexture(framebuffer.name(), point, attached.name(), 0);
        }
    }
    gl_.NamedFramebufferDrawBuffers(framebuffer.name(), static_cast<GLsizei>(colors.size()), colors.data());
    if (gl_.CheckNamedFramebufferStatus(framebuffer.name(), GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw DeviceError(fmt::format("the device cannot draw a picture of {}x{}: use a smaller size",
                                      shape_.size.width, shape_.size.height));
    }
    return framebuffer;
}

void Targets::bind(const std::vector<Resource>& targets, std::optional<int> layer) {
    GlObject& framebuffer = framebuffers_[{targets, layer}];
    if (!framebuffer) {
        framebuffer = make_framebuffer_for(targets, layer);
    }
    gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer.name());
    const Size size = shape_of(targets.front()).size;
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
