/// The two tables of the split sum, as shaders/mesh/environment.glsl and brdf.glsl read them.
#pragma once

#include <burnish/core/texture.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace burnish::detail {

/// RGBA in half floats.
using HalfTexel = std::uint64_t;

/// An environment blurred for each step of roughness from 0 to 1, and then for diffuse light.
struct FilteredEnvironment {
    static constexpr int roughness_steps = 8;
    static constexpr int level_count = roughness_steps + 2;
    static constexpr int min_size = 32;

    int size = 0;   ///< The side of level 0, without its border.
    float gain = 1; ///< Texels times this are nits. It brings any environment into the range of half floats.
    std::vector<HalfTexel> texels; ///< One level after another, each with its border.

    int level_size(int level) const { return std::max(size >> level, min_size); }
};

/// Takes linear RGBA floats, and filters in parallel. An image of one colour needs no filtering.
FilteredEnvironment filter_environment(const Image& equirectangular);

/// As `filter_environment`, except that the studio was filtered when Burnish was built.
FilteredEnvironment filtered(const TextureImage& environment);

inline constexpr int brdf_table_size = 32;
std::span<const HalfTexel> brdf_table();

} // namespace burnish::detail
