#include <burnish/core/color.hpp>
#include <burnish/core/detail/files.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/core/errors.hpp>
#include <burnish/core/image_io.hpp>

#include "image/exr.hpp"
#include "image/jpeg.hpp"
#include "image/on_white.hpp"

#include <fmt/core.h>
#include <spng.h>
#include <webp/encode.h>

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

std::vector<std::byte> encode_jpeg(Image rgba) {
    lay_on_white(rgba.values<std::uint8_t>());
    return jpeg::encode(std::move(rgba));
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

void save_image(const Image& image, const std::filesystem::path& path) {
    detail::write_file(path, encode_image(image, format_for(path)));
}

} // namespace burnish
