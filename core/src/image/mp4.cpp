#include "image/mp4.hpp"

#include "image/on_white.hpp"
#include "support/child_process.hpp"

#include <burnish/core/detail/files.hpp>
#include <burnish/core/errors.hpp>

#include <fmt/format.h>

namespace burnish {
namespace {

/// Browsers and phones play only 4:2:0 chroma, which needs even sides, and they guess the matrix of a file
/// without tags. The output is named as a file, in which ffmpeg can seek to put the index first.
std::vector<std::string> ffmpeg_command(Size size, float fps) {
    const std::string scale = fmt::format("scale={}:{}:out_color_matrix=bt709:flags=bicubic+accurate_rnd",
                                          size.width + size.width % 2, size.height + size.height % 2);
    // clang-format off
    return {"ffmpeg", "-nostdin", "-y", "-loglevel", "error",
            "-f", "rawvideo", "-pixel_format", "rgb0", "-framerate", fmt::format("{}", fps),
            "-video_size", fmt::format("{}x{}", size.width, size.height), "-i", "pipe:0",
            "-vf", scale, "-pix_fmt", "yuv420p", "-codec:v", "h264", "-crf", "18",
            "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
            "-movflags", "+faststart", "-f", "mp4", "file:/dev/stdout"};
    // clang-format on
}

ChildProcess start_ffmpeg(Size size, float fps) {
    try {
        return ChildProcess(ffmpeg_command(size, fps));
    } catch (const std::system_error& error) {
        throw Error(
            fmt::format("an .mp4 needs the program ffmpeg, which did not start ({}). Install the package "
                        "ffmpeg, or write a .webp",
                        error.code().message()));
    }
}

class Mp4Writer final : public detail::AnimationWriter {
public:
    Mp4Writer(std::filesystem::path path, Size size, float fps)
        : path_(std::move(path)), ffmpeg_(start_ffmpeg(size, fps)) {}

    void add(const Image& frame) override {
        Image rgba = to_rgba(frame);
        lay_on_white(rgba.values<std::uint8_t>());
        if (!ffmpeg_.write(rgba.bytes())) {
            ffmpeg_.wait();
            fail();
        }
    }

    void finish() override {
        if (!ffmpeg_.wait()) {
            fail();
        }
        const std::string video = ffmpeg_.output();
        detail::write_file(path_, std::as_bytes(std::span(video)));
    }

private:
    [[noreturn]] void fail() const {
        const std::string errors = ffmpeg_.errors();
        throw Error(
            fmt::format("{}: ffmpeg failed: {}", path_.string(), errors.substr(0, errors.find('\n'))));
    }

    std::filesystem::path path_;
    ChildProcess ffmpeg_;
};

} // namespace

std::unique_ptr<detail::AnimationWriter> open_mp4(const std::filesystem::path& path, Size size, float fps) {
    return std::make_unique<Mp4Writer>(path, size, fps);
}

} // namespace burnish
