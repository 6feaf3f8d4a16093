#pragma once

#include "passes/shot.hpp"

namespace burnish {

/// For the best quality: finds, at each pixel's centre, how much of the environment the scene hides, and the
/// light that bounces off what hides it. The take has one view. The results are left bound for the colour
/// pass.
void gather_light(Resources& resources, const Take& take, Targets& targets);

} // namespace burnish
