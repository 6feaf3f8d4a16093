/// DirectDraw Surface files: BC1 to BC5, and uncompressed pixels of up to 32 bits. Both throw `LoadError`.
#pragma once

#include <burnish/core/image.hpp>

namespace burnish::dds {

Size size_of(std::span<const std::byte> file);
/// The largest level of the first image.
Image decode(std::span<const std::byte> file);

} // namespace burnish::dds
