#pragma once

#include "gl/objects.hpp"
#include "gpu/source_cache.hpp"
#include "scene/flat_scene.hpp"

#include <map>
#include <span>

namespace burnish {

/// Images on the GPU, once for each role, and the samplers that read them.
class Textures {
public:
    explicit Textures(Gl& gl) : gl_(gl) {}

    /// Uploads those that are missing, and makes their mipmaps on all cores.
    void upload(std::span<const SampledImage* const> images);

    /// It must have been uploaded.
    GLuint texture_for(const SampledImage& image);
    GLuint sampler_for(const TextureOptions& options);

    /// A texture to draw into, which from now on stands for the image in every role.
    const GlTexture& render_target_for(const std::shared_ptr<const TextureImage>& image);
    /// Rises when `texture_for` may give another name for the same image.
    std::uint64_t version() const { return version_; }

    void retire_dead();
    void free_pooled() { textures_.free_pooled(); }

private:
    void store(const SampledImage& image, const std::vector<Image>& levels);

    Gl& gl_;
    SourceCache<GlTexture> textures_;
    SourceCache<GlTexture> render_targets_;
    std::uint64_t version_ = 0;
    std::map<std::array<GLint, 4>, GlObject> samplers_;
};

} // namespace burnish
