#pragma once
/// JPEG, through libjpeg-turbo.

#include <burnish/core/image.hpp>

#include <vector>

namespace burnish::jpeg {

/// Throws `LoadError`.
Size size_of(std::span<const std::byte> file);
/// To RGBA bytes. Throws `LoadError`, also for a file that is cut short.
Image decode(std::span<const std::byte> file);
/// Takes RGBA bytes, and ignores their alpha.
std::vector<std::byte> encode(Image rgba);

} // namespace burnish::jpeg
