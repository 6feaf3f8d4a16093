#pragma once
/// OpenEXR files.

#include <burnish/core/image.hpp>

#include <vector>

namespace burnish::exr {

/// That of the display window. Throws `LoadError`.
Size size_of(std::span<const std::byte> file);
/// To RGBA floats as they are stored, which by the format's convention is premultiplied. Throws `LoadError`.
Image decode(std::span<const std::byte> file);
/// Takes FLOAT32 or UINT32, and loses nothing. One channel is named Y.
std::vector<std::byte> encode(const Image& image);

} // namespace burnish::exr
