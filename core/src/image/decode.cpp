#include <burnish/core/detail/files.hpp>
#include <burnish/core/errors.hpp>
#include <burnish/core/image_io.hpp>

#include "image/dds.hpp"
#include "image/exr.hpp"
#include "image/jpeg.hpp"
#include "image/ktx2/ktx2.hpp"
#include "image/stb.hpp"

#include <fmt/format.h>
#include <webp/decode.h>

#include <algorithm>

namespace burnish {
namespace {

using Bytes = std::span<const std::byte>;

const unsigned char* data_of(Bytes file) { return reinterpret_cast<const unsigned char*>(file.data()); }

ImageFormat format_of(Bytes file) {
    const std::string_view text = detail::as_text(file);
    if (text.starts_with("\x89PNG")) {
        return ImageFormat::PNG;
    }
    if (text.starts_with("\xFF\xD8")) {
        return ImageFormat::JPEG;
    }
    if (text.starts_with("v/1\x01")) {
        return ImageFormat::EXR;
    }
    if (text.starts_with("DDS ")) {
        return ImageFormat::DDS;
    }
    if (text.starts_with("\xABKTX 20\xBB\r\n\x1A\n")) {
        return ImageFormat::KTX2;
    }
    if (text.starts_with("RIFF")) {
        return ImageFormat::WEBP;
    }
    return text.starts_with("#?") ? ImageFormat::RADIANCE : ImageFormat::OTHER;
}

/// Read here because stb_image calls a PNG that is too large for it unknown, which hides the cause.
ImageHeader png_header(Bytes file) {
    constexpr std::size_t width_at = 16; // The IHDR chunk comes first (PNG specification, 11.2).
    constexpr std::size_t depth_at = 24;
    if (file.size() <= depth_at) {
        throw LoadError("the PNG is cut short");
    }
    const auto big_endian = [&](std::size_t at) {
        std::uint32_t value = 0;
        for (const std::byte byte : file.subspan(at, 4)) {
            value = value << 8U | std::to_integer<std::uint32_t>(byte);
        }
        return static_cast<int>(std::min(value, 0x7FFFFFFFU));
    };
    return {ImageFormat::PNG,
            {big_endian(width_at), big_endian(width_at + 4)},
            file[depth_at] == std::byte{16} ? PixelType::UINT16 : PixelType::UINT8};
}

Image decode_webp(Bytes file, Size size) {
    Image image(size, 4, PixelType::UINT8);
    const std::span<std::uint8_t> pixels = image.values<std::uint8_t>();
    if (!WebPDecodeRGBAInto(data_of(file), file.size(), pixels.data(), pixels.size(),
                            static_cast<int>(image.row_bytes()))) {
        throw LoadError("the WebP cannot be decoded");
    }
    return image;
}

} // namespace

ImageHeader read_image_header(Bytes file) {
    if (file.size() > max_image_file_bytes) {
        throw LoadError("the image file is past the limit of 2 GiB");
    }
    ImageHeader header;
    header.format = format_of(file);
    switch (header.format) {
    case ImageFormat::PNG: header = png_header(file); break;
    case ImageFormat::JPEG: header.size = jpeg::size_of(file); break;
    case ImageFormat::WEBP:
        WebPGetInfo(data_of(file), file.size(), &header.size.width, &header.size.height);
        break;
    case ImageFormat::EXR: header = {ImageFormat::EXR, exr::size_of(file), PixelType::FLOAT32}; break;
    case ImageFormat::DDS: header.size = dds::size_of(file); break;
    case ImageFormat::KTX2: header = ktx2::read_header(file); break;
    case ImageFormat::RADIANCE: header.type = PixelType::FLOAT32; [[fallthrough]];
    case ImageFormat::OTHER: header.size = stb::size_of(file); break;
    }
    if (header.size.width <= 0 || header.size.height <= 0) {
        throw LoadError("not a readable PNG, JPEG, WebP, Radiance, EXR, DDS, KTX2, BMP, TGA or GIF image");
    }
    return header;
}

Image decode_image(Bytes file, int max_side) {
    const ImageHeader header = read_image_header(file);
    const auto [width, height] = header.size;
    if (std::max(width, height) > max_side) {
        throw LoadError(
            fmt::format("the image's {}x{} pixels are past the limit of {} a side", width, height, max_side));
    }
    switch (header.format) {
    case ImageFormat::JPEG: return jpeg::decode(file);
    case ImageFormat::EXR: return exr::decode(file);
    case ImageFormat::DDS: return dds::decode(file);
    case ImageFormat::KTX2: return ktx2::decode(file);
    case ImageFormat::WEBP: return decode_webp(file, header.size);
    default: return stb::decode(file, header);
    }
}

Image load_image(const std::filesystem::path& path) {
    const std::vector<std::byte> file = detail::read_file(path, max_image_file_bytes);
    try {
        return decode_image(file);
    } catch (const LoadError& error) {
        throw LoadError(fmt::format("{}: {}", path.string(), error.what()));
    }
}

} // namespace burnish
