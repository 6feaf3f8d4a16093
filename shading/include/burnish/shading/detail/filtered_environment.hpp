/// The two tables of the split sum, as shaders/mesh/environment.glsl and brdf.glsl read them.
#pragma once

#include <burnish/core/texture.hpp>

#include <glm/mat3x3.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace burnish::detail {

/// RGBA in half floats.
using HalfTexel = std::uint64_t;

/// An environment's three brightest small lights, a column each, or zeros. The diffuse level leaves them out,
/// since it is too coarse for their terminators.
struct Suns {
    glm::mat3 directions{0};
    glm::mat3 diffuse{0}; ///< The illuminance over pi, in the units of the texels.
};

/// An environment blurred for each step of roughness from 0 to 1, and then for diffuse light.
struct FilteredEnvironment {
    static constexpr int roughness_steps = 8;
    static constexpr int level_count = roughness_steps + 2;
    static constexpr int min_size = 32;

    int size = 0;   ///< The side of level 0, without its border.
    float gain = 1; ///< Texels times this are nits. It brings any environment into the range of half floats.
    std::vector<HalfTexel> texels; ///< One level after another, each with its border.
    Suns suns{};

    int level_size(int level) const { return std::max(size >> level, min_size); }
};

/// Takes linear RGBA floats, and filters in parallel. An image of one colour needs no filtering.
FilteredEnvironment filter_environment(const Image& equirectangular);

/// As `filter_environment`, except that the studio was filtered when Burnish was built.
FilteredEnvironment filtered(const TextureImage& environment);

inline constexpr int brdf_table_size = 32;
std::span<const HalfTexel> brdf_table();

} // namespace burnish::detail
