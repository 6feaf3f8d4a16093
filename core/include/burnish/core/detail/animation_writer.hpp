#pragma once

#include <burnish/core/detail/require.hpp>
#include <burnish/core/image.hpp>

#include <filesystem>
#include <memory>

namespace burnish::detail {

inline constexpr float min_fps = 0.01f;
inline constexpr float max_fps = 1000;

inline float require_fps(float fps) { return require_within("fps", fps, min_fps, max_fps); }

/// Encodes frames as they come. The file appears when it is finished, and otherwise not at all.
class AnimationWriter {
public:
    AnimationWriter() = default;
    AnimationWriter(const AnimationWriter&) = delete;
    AnimationWriter& operator=(const AnimationWriter&) = delete;
    virtual ~AnimationWriter() = default;

    /// Takes UINT8 pixels, of the size that it was opened with.
    virtual void add(const Image& frame) = 0;
    virtual void finish() = 0;
};

/// Whether the suffix is .webp or .mp4.
bool holds_animation(const std::filesystem::path& path);

/// A .webp is lossless and loops. An .mp4 is laid on white, and needs the program ffmpeg.
std::unique_ptr<AnimationWriter> open_animation(const std::filesystem::path& path, Size size, float fps);

} // namespace burnish::detail
