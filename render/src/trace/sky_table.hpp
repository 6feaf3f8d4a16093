#pragma once

#include <burnish/core/image.hpp>

#include <glm/vec4.hpp>

#include <vector>

namespace burnish {

/// The chance of sampling each part of an environment, as shaders/trace/sky.glsl reads it.
struct SkyTable {
    int levels = 1;               ///< The finest cells are 2 to this power on a side.
    std::vector<glm::vec4> nodes; ///< A quadtree, level by level and row by row.
    float mean_nits = 0;          ///< The environment's mean radiance over the sphere.
};

/// Takes linear RGBA floats.
SkyTable make_sky_table(const Image& equirectangular);

} // namespace burnish
