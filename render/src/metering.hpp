#pragma once

#include <burnish/core/image.hpp>

namespace burnish {

/// The side of the picture that is metered.
inline constexpr int metering_size = 48;

/// The exposure that brings the brighter parts of what is drawn near display white, and lets highlights pass
/// it. It is 1 for a picture with no light.
float meter(const Image& radiance);

} // namespace burnish
