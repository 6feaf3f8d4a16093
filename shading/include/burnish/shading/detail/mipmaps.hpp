/// Mipmaps are built on the CPU: a driver's are slow on llvmpipe, and know nothing of alpha or normals.
#pragma once

#include <burnish/core/image.hpp>
#include <burnish/shading/appearance.hpp>

#include <vector>

namespace burnish::detail {

enum class Averaging : std::uint8_t {
    PLAIN,
    BY_ALPHA, ///< So that the colour of holes does not bleed into what is seen.
    NORMALS,  ///< Renormalised.
};

/// How an image is read. It is uploaded once for each role.
struct TextureRole {
    bool srgb = false;
    Averaging averaging = Averaging::PLAIN;
    bool mipmaps = true;

    static TextureRole of(const Texture& texture, StageMode mode, AlphaMode alpha_mode);
    bool operator==(const TextureRole&) const = default;
};

/// The next level of an RGBA image.
Image halve(const Image& source, TextureRole role);

/// Every level of an RGBA image, largest first, averaged in linear light. The first shares the image's
/// pixels, except that 16-bit sRGB, for which OpenGL has no format, becomes linear floats.
std::vector<Image> make_levels(const Image& image, TextureRole role);

} // namespace burnish::detail
