#pragma once

#include <burnish/core/image.hpp>

namespace burnish::detail {

/// As `decode_image`, with the straight alpha that textures have: an EXR's colours are divided by theirs.
Image decode_texture(std::span<const std::byte> file);

} // namespace burnish::detail
