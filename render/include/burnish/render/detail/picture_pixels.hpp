#pragma once

#include <burnish/render/frame.hpp>

namespace burnish::detail {

/// One view's output as a .png, .jpg, .webp or .mp4 at `path` holds it. Throws `std::invalid_argument` if
/// that would lose values.
Image picture_pixels(const Frame& frame, Output output, const std::filesystem::path& path);

} // namespace burnish::detail
