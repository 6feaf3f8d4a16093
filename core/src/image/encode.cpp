#include <burnish/core/color.hpp>
#include <burnish/core/detail/files.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/core/errors.hpp>
#include <burnish/core/image_io.hpp>

#include "image/exr.hpp"

#include <fmt/core.h>
#include <spng.h>
#include <turbojpeg.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <array>
#include <cstdlib>
#include <memory>

namespace burnish {
namespace {

std::vector<std::byte> copy_of(const void* data, std::size_t size) {
    const auto* first = static_cast<const std::byte*>(data);
    return {first, first + size};
}

std::vector<std::byte> encode_png(const Image& image) {
    detail::require(image.get_type() == PixelType::UINT8 || image.get_type() == PixelType::UINT16,
                    "PNG holds only 8-bit and 16-bit values");
    constexpr std::array color_types{SPNG_COLOR_TYPE_GRAYSCALE, SPNG_COLOR_TYPE_GRAYSCALE_ALPHA,
                                     SPNG_COLOR_TYPE_TRUECOLOR, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_ihdr header{};
    header.width = image.get_size().width;
    header.height = image.get_size().height;
    header.bit_depth = static_cast<std::uint8_t>(8 * bytes_per_value(image.get_type()));
    header.color_type = static_cast<std::uint8_t>(color_types.at(image.get_channels() - 1));

    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> encoder(spng_ctx_new(SPNG_CTX_ENCODER),
                                                                      spng_ctx_free);
    spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_option(encoder.get(), SPNG_IMG_COMPRESSION_LEVEL,
                    2); // Higher levels take longer than the frame did.
    spng_set_option(encoder.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);
    spng_set_ihdr(encoder.get(), &header);
    int status = spng_encode_image(encoder.get(), image.bytes().data(), image.bytes().size(), SPNG_FMT_PNG,
                                   SPNG_ENCODE_FINALIZE);
    std::size_t size = 0;
    const std::unique_ptr<void, decltype(&std::free)> file(
        status == 0 ? spng_get_png_buffer(encoder.get(), &size, &status) : nullptr, std::free);
    if (!file) {
        throw Error(fmt::format("cannot encode the PNG: {}", spng_strerror(status)));
    }
    return copy_of(file.get(), size);
}

/// Composites over white in sRGB-encoded values, as a browser would on a white page.
void lay_on_white(std::span<std::uint8_t> rgba) {
    for (std::size_t pixel = 0; pixel < rgba.size(); pixel += 4) {
        const int alpha = rgba[pixel + 3];
        for (std::uint8_t& value : rgba.subspan(pixel, 3)) {
            value = static_cast<std::uint8_t>((value * alpha + 255 * (255 - alpha) + 127) / 255);
        }
    }
}

std::vector<std::byte> encode_jpeg(Image rgba) {
    constexpr int quality = 95;
    lay_on_white(rgba.values<std::uint8_t>());
    const std::unique_ptr<void, decltype(&tjDestroy)> encoder(tjInitCompress(), tjDestroy);
    unsigned char* data = nullptr;
    unsigned long size = 0;
    const int status =
        tjCompress2(encoder.get(), rgba.values<std::uint8_t>().data(), rgba.get_size().width, 0,
                    rgba.get_size().height, TJPF_RGBX, &data, &size, TJSAMP_444, quality, 0);
    const std::unique_ptr<unsigned char, decltype(&tjFree)> file(data, tjFree);
    if (status != 0) {
        throw Error(fmt::format("cannot encode the JPEG: {}", tjGetErrorStr2(encoder.get())));
    }
    return copy_of(file.get(), size);
}

std::vector<std::byte> encode_webp(const Image& rgba) {
    std::uint8_t* data = nullptr;
    const std::size_t size =
        WebPEncodeLosslessRGBA(rgba.values<std::uint8_t>().data(), rgba.get_size().width,
                               rgba.get_size().height, static_cast<int>(rgba.row_bytes()), &data);
    const std::unique_ptr<void, decltype(&WebPFree)> file(data, WebPFree);
    if (size == 0) {
        throw Error("cannot encode the WebP: the format holds at most 16383 pixels a side");
    }
    return copy_of(file.get(), size);
}

ImageFormat format_for(const std::filesystem::path& path) {
    const std::string suffix = detail::lower_case_suffix(path);
    if (suffix == ".png") {
        return ImageFormat::PNG;
    }
    if (suffix == ".jpg" || suffix == ".jpeg") {
        return ImageFormat::JPEG;
    }
    if (suffix == ".exr") {
        return ImageFormat::EXR;
    }
    if (suffix == ".webp") {
        return ImageFormat::WEBP;
    }
    throw std::invalid_argument(
        fmt::format("{}: the suffix must be .png, .jpg, .webp or .exr", path.string()));
}

} // namespace

std::vector<std::byte> encode_image(const Image& image, ImageFormat format) {
    detail::require(!image.empty(), "the image is empty");
    if (format == ImageFormat::EXR) {
        return exr::encode(image);
    }
    if (format == ImageFormat::PNG) {
        return encode_png(image);
    }
    detail::require(format == ImageFormat::JPEG || format == ImageFormat::WEBP,
                    "this format cannot be written");
    detail::require(image.get_type() == PixelType::UINT8, "JPEG and WebP hold only 8-bit values");
    return format == ImageFormat::JPEG ? encode_jpeg(to_rgba(image)) : encode_webp(to_rgba(image));
}

std::vector<std::byte> encode_animated_webp(const Image& frames, int height, float fps) {
    detail::require_within("fps", fps, 0.01f, 1000);
    detail::require(frames.get_type() == PixelType::UINT8, "WebP holds only 8-bit values");
    WebPAnimEncoderOptions options;
    WebPConfig config;
    const bool ready = WebPAnimEncoderOptionsInit(&options) && WebPConfigInit(&config) &&
                       WebPConfigLosslessPreset(&config, 1);
    const std::unique_ptr<WebPAnimEncoder, decltype(&WebPAnimEncoderDelete)> encoder(
        ready ? WebPAnimEncoderNew(frames.get_size().width, height, &options) : nullptr,
        WebPAnimEncoderDelete);
    const auto milliseconds = [&](int frame) { return static_cast<int>(std::lround(1000.0 * frame / fps)); };
    const auto add = [&](int frame) {
        const Image rgba = to_rgba(frames.rows(frame * height, height));
        WebPPicture picture{};
        const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> owner(
            WebPPictureInit(&picture) ? &picture : nullptr, WebPPictureFree);
        picture.use_argb = 1;
        picture.width = rgba.get_size().width;
        picture.height = height;
        return WebPPictureImportRGBA(&picture, rgba.values<std::uint8_t>().data(),
                                     static_cast<int>(rgba.row_bytes())) &&
               WebPAnimEncoderAdd(encoder.get(), &picture, milliseconds(frame), &config);
    };
    const int count = frames.get_size().height / height;
    bool encoded = encoder != nullptr;
    for (int frame = 0; encoded && frame < count; ++frame) {
        encoded = add(frame);
    }
    WebPData data{};
    const std::unique_ptr<WebPData, decltype(&WebPDataClear)> owner(&data, WebPDataClear);
    if (!encoded || !WebPAnimEncoderAdd(encoder.get(), nullptr, milliseconds(count), nullptr) ||
        !WebPAnimEncoderAssemble(encoder.get(), &data)) {
        throw Error("cannot encode the animated WebP: the format holds at most 16383 pixels a side");
    }
    return copy_of(data.bytes, data.size);
}

void save_image(const Image& image, const std::filesystem::path& path) {
    detail::write_file(path, encode_image(image, format_for(path)));
}

} // namespace burnish
