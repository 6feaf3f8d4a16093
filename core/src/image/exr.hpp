#pragma once
/// OpenEXR, through tinyexr.

#include <burnish/core/image.hpp>

#include <vector>

namespace burnish::exr {

/// Empty if the header cannot be read.
Size size_of(std::span<const std::byte> file);
/// To RGBA floats. Throws `LoadError`.
Image decode(std::span<const std::byte> file);
/// Takes FLOAT32 or UINT32, and loses nothing. One channel is named Y.
std::vector<std::byte> encode(const Image& image);

} // namespace burnish::exr
