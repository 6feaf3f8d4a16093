#include <burnish/core/color.hpp>
#include <burnish/core/detail/files.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/core/errors.hpp>
#include <burnish/core/image_io.hpp>

#include "image/exr.hpp"
#include "image/jpeg.hpp"
#include "image/on_white.hpp"

#include <fmt/format.h>
#include <png.h>
#include <webp/encode.h>

#include <array>
#include <bit>
#include <memory>

namespace burnish {
namespace {

std::vector<std::byte> copy_of(const void* data, std::size_t size) {
    const auto* first = static_cast<const std::byte*>(data);
    return {first, first + size};
}

struct PngWriter {
    PngWriter() = default;
    PngWriter(const PngWriter&) = delete;
    PngWriter& operator=(const PngWriter&) = delete;
    ~PngWriter() { png_destroy_write_struct(&png, &info); }

    [[noreturn]] static void fail(png_structp /*png*/, const char* message) {
        throw Error(fmt::format("cannot encode the PNG: {}", message));
    }

    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, [](png_structp, const char*) {});
    png_infop info = png ? png_create_info_struct(png) : throw std::bad_alloc();
};

std::vector<std::byte> encode_png(const Image& image) {
    detail::require(image.get_type() == PixelType::UINT8 || image.get_type() == PixelType::UINT16,
                    "PNG holds only 8-bit and 16-bit values");
    constexpr std::array color_types{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                     PNG_COLOR_TYPE_RGB_ALPHA};
    const PngWriter writer;
    std::vector<std::byte> file;
    const auto append = [](png_structp png, png_bytep data, std::size_t size) {
        auto& bytes = *static_cast<std::vector<std::byte>*>(png_get_io_ptr(png));
        bytes.insert(bytes.end(), reinterpret_cast<std::byte*>(data),
                     reinterpret_cast<std::byte*>(data) + size);
    };
    png_set_write_fn(writer.png, &file, append, [](png_structp) {});
    png_set_user_limits(writer.png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_compression_level(writer.png, 2); // Higher levels take longer than the frame did.
    png_set_filter(writer.png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    const auto [width, height] = image.get_size();
    png_set_IHDR(writer.png, writer.info, width, height,
                 static_cast<int>(8 * bytes_per_value(image.get_type())),
                 color_types.at(image.get_channels() - 1), PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE,
                 PNG_FILTER_TYPE_BASE);
    png_write_info(writer.png, writer.info);
    if constexpr (std::endian::native == std::endian::little) {
        png_set_swap(writer.png);
    }
    for (int y = 0; y < height; ++y) {
        png_write_row(writer.png, reinterpret_cast<png_const_bytep>(&image.bytes()[y * image.row_bytes()]));
    }
    png_write_end(writer.png, nullptr);
    return file;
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
