// Animated WebP, and the choice between that and MP4.
#include <burnish/core/detail/animation_writer.hpp>
#include <burnish/core/detail/files.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/core/errors.hpp>
#include <burnish/core/image_io.hpp>

#include "image/mp4.hpp"

#include <webp/encode.h>
#include <webp/mux.h>

#include <cmath>

namespace burnish {
namespace {

/// It keeps only compressed frames.
class WebpAnimation {
public:
    WebpAnimation(Size size, float fps) : fps_(detail::require_fps(fps)) {
        WebPAnimEncoderOptions options;
        check(WebPAnimEncoderOptionsInit(&options) && WebPConfigInit(&config_) &&
              WebPConfigLosslessPreset(&config_, 1));
        encoder_.reset(WebPAnimEncoderNew(size.width, size.height, &options));
        check(encoder_ != nullptr);
    }

    void add(const Image& frame) {
        detail::require(frame.get_type() == PixelType::UINT8, "WebP holds only 8-bit values");
        const Image rgba = to_rgba(frame);
        WebPPicture picture{};
        const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> owner(
            WebPPictureInit(&picture) ? &picture : nullptr, WebPPictureFree);
        picture.use_argb = 1;
        picture.width = rgba.get_size().width;
        picture.height = rgba.get_size().height;
        check(WebPPictureImportRGBA(&picture, rgba.values<std::uint8_t>().data(),
                                    static_cast<int>(rgba.row_bytes())) &&
              WebPAnimEncoderAdd(encoder_.get(), &picture, milliseconds(), &config_));
        ++count_;
    }

    std::vector<std::byte> assemble() {
        WebPData data{};
        const std::unique_ptr<WebPData, decltype(&WebPDataClear)> owner(&data, WebPDataClear);
        check(WebPAnimEncoderAdd(encoder_.get(), nullptr, milliseconds(), nullptr) &&
              WebPAnimEncoderAssemble(encoder_.get(), &data));
        const std::span bytes = std::as_bytes(std::span(data.bytes, data.size));
        return {bytes.begin(), bytes.end()};
    }

private:
    static void check(bool succeeded) {
        if (!succeeded) {
            throw Error("cannot encode the animated WebP: the format holds at most 16383 pixels a side");
        }
    }

    int milliseconds() const { return static_cast<int>(std::lround(1000.0 * count_ / fps_)); }

    float fps_;
    int count_ = 0;
    WebPConfig config_{};
    std::unique_ptr<WebPAnimEncoder, decltype(&WebPAnimEncoderDelete)> encoder_{nullptr,
                                                                                WebPAnimEncoderDelete};
};

class WebpWriter final : public detail::AnimationWriter {
public:
    WebpWriter(std::filesystem::path path, Size size, float fps)
        : path_(std::move(path)), animation_(size, fps) {}

    void add(const Image& frame) override { animation_.add(frame); }
    void finish() override { detail::write_file(path_, animation_.assemble()); }

private:
    std::filesystem::path path_;
    WebpAnimation animation_;
};

} // namespace

std::vector<std::byte> encode_animated_webp(const Image& frames, int height, float fps) {
    WebpAnimation animation({frames.get_size().width, height}, fps);
    for (int top = 0; top + height <= frames.get_size().height; top += height) {
        animation.add(frames.rows(top, height));
    }
    return animation.assemble();
}

bool detail::holds_animation(const std::filesystem::path& path) {
    return lower_case_suffix(path) == ".webp" || lower_case_suffix(path) == ".mp4";
}

std::unique_ptr<detail::AnimationWriter> detail::open_animation(const std::filesystem::path& path, Size size,
                                                                float fps) {
    return lower_case_suffix(path) == ".mp4" ? open_mp4(path, size, require_fps(fps))
                                             : std::make_unique<WebpWriter>(path, size, fps);
}

} // namespace burnish
