#pragma once

#include <burnish/core/detail/animation_writer.hpp>

namespace burnish {

/// Starts ffmpeg. Throws `Error` if it is not installed.
std::unique_ptr<detail::AnimationWriter> open_mp4(const std::filesystem::path& path, Size size, float fps);

} // namespace burnish
