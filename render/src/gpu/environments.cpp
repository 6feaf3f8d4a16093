#include "gpu/environments.hpp"

namespace burnish {
namespace {

using detail::FilteredEnvironment;

constexpr PixelFormat half_texels{GL_RGBA, GL_HALF_FLOAT};

GlTexture make_table(Gl& gl, Size size) {
    GlTexture texture(gl, {.format = GL_RGBA16F, .size = size});
    gl.TextureParameteri(texture.name(), GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl.TextureParameteri(texture.name(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.TextureParameteri(texture.name(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

GlTexture make_atlas(Gl& gl, const FilteredEnvironment& environment) {
    const auto side_of = [&](int level) { return environment.level_size(level) + 2; };
    int width = 0;
    for (int level = 0; level < FilteredEnvironment::level_count; ++level) {
        width += side_of(level);
    }
    GlTexture atlas = make_table(gl, {width, side_of(0)});

    std::span<const detail::HalfTexel> rest = environment.texels;
    for (int level = 0, left = 0; level < FilteredEnvironment::level_count; left += side_of(level++)) {
        const Size size = side_of(level);
        atlas.write(0, left, size, half_texels, std::as_bytes(rest.first(size.area())));
        rest = rest.subspan(size.area());
    }
    return atlas;
}

} // namespace

Environments::Environments(Gl& gl) : gl_(gl), brdf_table_(make_table(gl, detail::brdf_table_size)) {
    brdf_table_.write(0, 0, detail::brdf_table_size, half_texels, std::as_bytes(detail::brdf_table()));
}

const Environments::Atlas& Environments::get(const std::shared_ptr<const TextureImage>& image) {
    if (const Atlas* known = atlases_.find(image.get())) {
        return *known;
    }
    const FilteredEnvironment environment = detail::filtered(*image);
    return atlases_.insert(
        image, {make_atlas(gl_, environment), environment.size, environment.gain, environment.suns});
}

void Environments::free_dead() {
    atlases_.retire_dead();
    atlases_.free_pooled();
}

} // namespace burnish
