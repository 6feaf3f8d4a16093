#include "gpu/textures.hpp"

#include <burnish/core/detail/parallel.hpp>

#include <set>

namespace burnish {
namespace {

int variant_of(detail::TextureRole role) {
    return 4 * static_cast<int>(role.averaging) + (role.srgb ? 2 : 0) + (role.mipmaps ? 1 : 0);
}

GLenum format_for(PixelType type, bool srgb) {
    if (type == PixelType::UINT8) {
        return srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    }
    return type == PixelType::UINT16 ? GL_RGBA16 : GL_RGBA32F;
}

GLint wrap_of(Wrap wrap) {
    constexpr std::array modes{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    return modes.at(index_of(wrap));
}

GLint minify_filter_of(const TextureOptions& options, bool trilinear) {
    const bool linear = options.minify_filter.value_or(options.filter) == Filter::LINEAR;
    if (!options.mipmaps) {
        return linear ? GL_LINEAR : GL_NEAREST;
    }
    if (options.mipmap_filter == Filter::LINEAR && trilinear) {
        return linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
    }
    return linear ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_NEAREST;
}

} // namespace

void Textures::upload(std::span<const SampledImage* const> images) {
    std::vector<const SampledImage*> missing;
    std::set<std::pair<const void*, int>> listed;
    for (const SampledImage* image : images) {
        const int variant = variant_of(image->role);
        if (!textures_.find(image->image.get(), variant) && !render_targets_.find(image->image.get()) &&
            listed.emplace(image->image.get(), variant).second) {
            missing.push_back(image);
        }
    }
    // Each round makes the mipmaps of a few images on all cores, which bounds the memory. Only this thread
    // has the context, and so uploads them.
    const auto round = static_cast<std::size_t>(detail::core_count());
    for (std::size_t first = 0; first < missing.size(); first += round) {
        std::vector<std::vector<Image>> levels(std::min(round, missing.size() - first));
        detail::parallel_for(levels.size(), [&](std::size_t i) {
            levels[i] =
                detail::make_levels(missing[first + i]->image->get_pixels(), missing[first + i]->role);
        });
        for (std::size_t i = 0; i < levels.size(); ++i) {
            store(*missing[first + i], std::exchange(levels[i], {}));
            missing[first + i]->image->release_pixels();
        }
    }
}

void Textures::store(const SampledImage& image, const std::vector<Image>& levels) {
    const TextureShape shape{.format = format_for(levels[0].get_type(), image.role.srgb),
                             .size = levels[0].get_size(),
                             .levels = static_cast<int>(levels.size())};
    std::optional<GlTexture> pooled =
        textures_.take_pooled([&](const GlTexture& texture) { return texture.shape() == shape; });
    GlTexture texture = pooled ? std::move(*pooled) : GlTexture(gl_, shape);
    for (int level = 0; level < shape.levels; ++level) {
        texture.write(level, 0, levels[level].get_size(), PixelFormat::of(levels[level]),
                      levels[level].bytes());
    }
    textures_.insert(image.image, std::move(texture), variant_of(image.role));
}

GLuint Textures::texture_for(const SampledImage& image) {
    const RenderTarget* target = render_targets_.find(image.image.get());
    return (target ? &target->texture : textures_.find(image.image.get(), variant_of(image.role)))->name();
}

Version Textures::rendered_version_of(const SampledImage& image) {
    const RenderTarget* target = render_targets_.find(image.image.get());
    return target ? target->version : 0;
}

const GlTexture& Textures::begin_render_to(const std::shared_ptr<const TextureImage>& image) {
    RenderTarget* target = render_targets_.find(image.get());
    if (!target) {
        const Size size = image->get_size();
        target = &render_targets_.insert(
            image, {GlTexture(gl_, {.format = GL_SRGB8_ALPHA8, .size = size, .levels = full_levels(size)})});
    }
    rendered_version_ = target->version = next_version();
    return target->texture;
}

void Textures::retire_dead() {
    textures_.retire_dead();
    render_targets_.retire_dead();
    render_targets_.free_pooled();
}

GLuint Textures::sampler_for(const TextureOptions& options) {
    constexpr std::array<GLenum, 4> names{GL_TEXTURE_MAG_FILTER, GL_TEXTURE_MIN_FILTER, GL_TEXTURE_WRAP_S,
                                          GL_TEXTURE_WRAP_T};
    const std::array<GLint, 4> values{options.filter == Filter::LINEAR ? GL_LINEAR : GL_NEAREST,
                                      minify_filter_of(options, gl_.profile.trilinear), wrap_of(options.wrap),
                                      wrap_of(options.wrap_v.value_or(options.wrap))};
    GlObject& sampler = samplers_[values];
    if (!sampler) {
        sampler = make_sampler(gl_);
        for (std::size_t i = 0; i < names.size(); ++i) {
            gl_.SamplerParameteri(sampler.name(), names[i], values[i]);
        }
        // A mip's box and the bilinear tent blur three times as much, in variance, as a pixel's own box. Half
        // a level finer comes near the true average, and does not yet shimmer.
        gl_.SamplerParameterf(sampler.name(), GL_TEXTURE_LOD_BIAS, -0.5f);
        if (gl_.profile.max_anisotropy > 1 && values[0] == GL_LINEAR &&
            values[1] == GL_LINEAR_MIPMAP_LINEAR) {
            gl_.SamplerParameterf(sampler.name(), GL_TEXTURE_MAX_ANISOTROPY_EXT,
                                  static_cast<float>(gl_.profile.max_anisotropy));
        }
    }
    return sampler.name();
}

} // namespace burnish
