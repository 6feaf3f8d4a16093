#pragma once

#include "image/ktx2/container.hpp"

namespace burnish::ktx2 {

/// The largest level of a file with BasisLZ. A second slice becomes alpha. Throws `LoadError`.
Image decode_etc1s(Bytes file, const Container& container);

} // namespace burnish::ktx2
