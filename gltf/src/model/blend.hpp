#pragma once

#include "model/contents.hpp"

namespace burnish::gltf {

struct WeightedClip {
    Index clip = 0;
    float time = 0;
    float weight = 0; ///< Above 0.
};

/// Sets everything that any of the clips drives to its weighted mean. A clip counts with the rest value for
/// what it does not drive, and so does the weight that the clips leave of 1.
void drive_blend(Contents& contents, std::vector<WeightedClip> clips);

} // namespace burnish::gltf
