#pragma once

#include <burnish/core/image.hpp>

#include <glm/vec3.hpp>

#include <vector>

namespace burnish::detail {

/// A part of the sphere, with all the light that comes from it.
struct SkyPatch {
    glm::vec3 direction; ///< Toward it, before the environment's rotation.
    glm::vec3 power;     ///< Lux, on a surface that faces it.
    float solid_angle;
};

/// Cuts the sphere into at most `count` patches, smaller where it is brighter, so that a few directions stand
/// for all of it without noise (after Agarwal et al., "Structured Importance Sampling of Environment Maps",
/// 2003). It takes linear RGBA floats, or an empty image for darkness.
std::vector<SkyPatch> cut_into_patches(const Image& equirectangular, int count);

} // namespace burnish::detail
