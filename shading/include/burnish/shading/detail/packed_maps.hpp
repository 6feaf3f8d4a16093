/// Textures in a buffer, for a shader that has no sampler left. shaders/mesh/packed_maps.glsl reads it.
#pragma once

#include <burnish/shading/detail/mipmaps.hpp>
#include <burnish/shading/detail/rows.hpp>

namespace burnish::detail {

/// An image, and the way in which it is read.
struct SampledImage {
    std::shared_ptr<const TextureImage> image;
    TextureRole role;
    TextureOptions options;

    bool operator==(const SampledImage&) const = default;
};

/// Two rows for each image: its first texel, its size and its levels; then its wraps and its filter. All
/// levels follow, in linear half floats, two texels to a row.
std::vector<Row> pack_maps(std::span<const SampledImage> images);

} // namespace burnish::detail
