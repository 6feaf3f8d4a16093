#pragma once

#include "image/ktx2/container.hpp"

namespace burnish::ktx2 {

/// Turns decoded texels into the picture that the file describes: RGBA with straight alpha, from the top
/// left.
void apply_metadata(const Container& container, Image& image);

} // namespace burnish::ktx2
