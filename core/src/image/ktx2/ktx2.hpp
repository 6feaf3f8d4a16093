/// KTX2 files that hold one picture, as ETC1S, UASTC or plain texels. Both functions throw `LoadError`.
#pragma once

#include <burnish/core/image_io.hpp>

namespace burnish::ktx2 {

/// Needs only the start of the file, up to the end of its key/value data.
ImageHeader read_header(std::span<const std::byte> file);
/// The largest level, with rows from the top and straight alpha.
Image decode(std::span<const std::byte> file);

} // namespace burnish::ktx2
