#pragma once

#include "gpu/scene_resources.hpp"

namespace burnish {

/// The best quality's colour and radiance, for a batch of one view. It finds how much of the environment the
/// scene hides from each pixel, and the light that bounces off what hides it, and then averages many jittered
/// frames.
void draw_with_sky_patches(Resources& resources, const ViewBatch& batch, Targets& targets);

} // namespace burnish
