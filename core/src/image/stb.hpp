/// stb_image, compiled privately so that a host's own copy never takes its place.
#pragma once

#include <burnish/core/image_io.hpp>

#include <cstddef>
#include <span>

namespace burnish::stb {

/// Zero if the header cannot be read.
Size size_of(std::span<const std::byte> file);

/// RGBA. `type` must be the file's own: stb_image would convert with a gamma of 2.2.
Image decode(std::span<const std::byte> file, const ImageHeader& header);

} // namespace burnish::stb
