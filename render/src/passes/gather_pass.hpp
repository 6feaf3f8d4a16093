#pragma once

#include "passes/view_batch.hpp"

namespace burnish {

/// For the best quality: finds, at each pixel's centre, how much of the environment the scene hides, and the
/// light that bounces off what hides it. The batch has one view. The results are left bound for the colour
/// pass.
void gather_light(Resources& resources, const ViewBatch& batch, Targets& targets);

} // namespace burnish
