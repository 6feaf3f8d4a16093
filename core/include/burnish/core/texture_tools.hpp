/// Textures that are computed. Each is new, and holds data, not colours.
#pragma once

#include <burnish/core/texture.hpp>

#include <string_view>

namespace burnish {

/// A normal map of the height in the red channel. `height` is that of white, as a share of the map's width.
/// Slopes wrap at the edges of a texture that repeats.
std::shared_ptr<Texture> normal_from_height(const Texture& heights, float height = 0.02f);

/// A normal map in glTF's form from one in another. `channels` says where x and y are, as two of the letters
/// "rgba", from which z follows; or it is "rgb". An array of two channels has them in "ra". `flip_green` is
/// for maps with green down, as DirectX has it.
std::shared_ptr<Texture> convert_normal_map(const Texture& normals, std::string_view channels = "rgb",
                                            bool flip_green = false);

/// Fractal noise that tiles, for the detail effect: a normal's x and y in red and green, and two unrelated
/// variations about one half in blue and alpha. The blue one is the height of those normals.
std::shared_ptr<Texture> detail_field(int size = 256, std::uint32_t seed = 0);

} // namespace burnish
