#pragma once

#include "image/ktx2/container.hpp"

namespace burnish::ktx2 {

inline constexpr std::size_t uastc_block_bytes = 16;

/// `blocks` must hold the whole level. Throws `LoadError` for a block that is not valid.
Image decode_uastc(Bytes blocks, Size size);

} // namespace burnish::ktx2
