#pragma once

#include "gl/objects.hpp"
#include "gpu/source_cache.hpp"

#include <burnish/core/texture.hpp>
#include <burnish/shading/detail/filtered_environment.hpp>

namespace burnish {

/// The textures of image-based light.
class Environments {
public:
    struct Atlas {
        GlTexture texture;
        int size;
        float gain;
        detail::Suns suns;
    };

    explicit Environments(Gl& gl);

    GLuint brdf_table() const { return brdf_table_.name(); }
    /// Filters and uploads it the first time.
    const Atlas& get(const std::shared_ptr<const TextureImage>& image);

    void free_dead();

private:
    Gl& gl_;
    GlTexture brdf_table_;
    SourceCache<Atlas> atlases_;
};

} // namespace burnish
