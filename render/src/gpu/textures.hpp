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

    /// The image's OpenGL texture. The image must have been uploaded.
    GLuint texture_for(const SampledImage& image);
    GLuint sampler_for(const TextureOptions& options);

    /// The render target that from now on stands for the image in every role. The caller replaces its
    /// content.
    const GlTexture& begin_render_to(const std::shared_ptr<const TextureImage>& image);
    /// The version of the last render to any texture, and to one given texture. 0 if there has been none.
    Version rendered_version() const { return rendered_version_; }
    Version rendered_version_of(const SampledImage& image);

    void retire_dead();
    void free_pooled() { textures_.free_pooled(); }

private:
    struct RenderTarget {
        GlTexture texture;
        Version version = 0;
    };

    void store(const SampledImage& image, const std::vector<Image>& levels);

    Gl& gl_;
    SourceCache<GlTexture> textures_;
    SourceCache<RenderTarget> render_targets_;
    Version rendered_version_ = 0;
    std::map<std::array<GLint, 4>, GlObject> samplers_;
};

} // namespace burnish
