#include "gpu/textures.hpp"

#include <burnish/core/detail/parallel.hpp>

#include <deque>
#include <future>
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

/// On a CPU, reading a second level is a large part of a textured pixel's cost, and gains no fidelity.
GLint minify_filter_of(const TextureOptions& options, bool is_cpu) {
    const bool linear = options.minify_filter.value_or(options.filter) == Filter::LINEAR;
    if (!options.mipmaps) {
        return linear ? GL_LINEAR : GL_NEAREST;
    }
    if (options.mipmap_filter == Filter::LINEAR && !is_cpu) {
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
    // Other threads make mipmaps while this one uploads. They keep only a little ahead, to bound the memory.
    std::deque<std::future<std::vector<Image>>> coming;
    for (std::size_t stored = 0, started = 0; stored < missing.size(); ++stored) {
        for (; started < missing.size() && started <= stored + detail::core_count(); ++started) {
            coming.push_back(std::async(
                started == 0 ? std::launch::deferred : std::launch::async, [image = missing[started]] {
                    return detail::make_levels(image->image->get_pixels(), image->role);
                }));
        }
        store(*missing[stored], coming.front().get());
        coming.pop_front();
        missing[stored]->image->release_pixels();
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
    const GlTexture* render_target = render_targets_.find(image.image.get());
    return (render_target ? render_target : textures_.find(image.image.get(), variant_of(image.role)))
        ->name();
}

const GlTexture& Textures::render_target_for(const std::shared_ptr<const TextureImage>& image) {
    if (const GlTexture* known = render_targets_.find(image.get())) {
        return *known;
    }
    const Size size = image->get_size();
    ++version_;
    return render_targets_.insert(
        image, GlTexture(gl_, {.format = GL_SRGB8_ALPHA8, .size = size, .levels = full_levels(size)}));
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
                                      minify_filter_of(options, gl_.is_cpu), wrap_of(options.wrap),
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
        // Never on a CPU, where it makes a textured pixel about ten times as dear.
        if (gl_.EXT_texture_filter_anisotropic && values[0] == GL_LINEAR &&
            values[1] == GL_LINEAR_MIPMAP_LINEAR) {
            gl_.SamplerParameterf(sampler.name(), GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
        }
    }
    return sampler.name();
}

} // namespace burnish
