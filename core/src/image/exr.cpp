#include "image/exr.hpp"

#include <burnish/core/detail/require.hpp>
#include <burnish/core/errors.hpp>

#include <fmt/core.h>
#include <tinyexr.h>

#include <algorithm>
#include <cstring>

namespace burnish::exr {
namespace {

template <class T> using Malloced = std::unique_ptr<T, decltype(&std::free)>;

const unsigned char* data_of(std::span<const std::byte> file) {
    return reinterpret_cast<const unsigned char*>(file.data());
}

std::string take_message(const char* message) {
    const std::unique_ptr<const char, decltype(&FreeEXRErrorMessage)> owner(message, FreeEXRErrorMessage);
    return message ? message : "no reason was given";
}

} // namespace

Size size_of(std::span<const std::byte> file) {
    EXRVersion version{};
    EXRHeader header;
    InitEXRHeader(&header);
    const std::unique_ptr<EXRHeader, decltype(&FreeEXRHeader)> owner(&header, FreeEXRHeader);
    if (ParseEXRVersionFromMemory(&version, data_of(file), file.size()) != TINYEXR_SUCCESS ||
        ParseEXRHeaderFromMemory(&header, &version, data_of(file), file.size(), nullptr) != TINYEXR_SUCCESS) {
        return {};
    }
    const auto side = [](std::int64_t low, std::int64_t high) {
        return static_cast<int>(std::clamp<std::int64_t>(high - low + 1, 0, INT32_MAX));
    };
    return {side(header.data_window.min_x, header.data_window.max_x),
            side(header.data_window.min_y, header.data_window.max_y)};
}

Image decode(std::span<const std::byte> file) {
    float* pixels = nullptr;
    Size size;
    const char* message = nullptr;
    if (LoadEXRFromMemory(&pixels, &size.width, &size.height, data_of(file), file.size(), &message) !=
        TINYEXR_SUCCESS) {
        throw LoadError(fmt::format("the EXR cannot be decoded: {}", take_message(message)));
    }
    const Malloced<float> owner(pixels, std::free);
    Image image(size, 4, PixelType::FLOAT32);
    std::copy_n(pixels, size.area() * 4, image.values<float>().begin());
    return image;
}

std::vector<std::byte> encode(const Image& image) {
    const bool is_float = image.get_type() == PixelType::FLOAT32;
    detail::require(is_float || image.get_type() == PixelType::UINT32,
                    "EXR holds only floats and unsigned 32-bit values");
    const auto count = static_cast<std::size_t>(image.get_channels());
    const std::size_t area = image.get_size().area();

    // The format has each channel in a plane of its own, in the order of their names.
    std::vector<std::uint32_t> planes(area * count);
    std::vector<unsigned char*> starts(count);
    std::vector<EXRChannelInfo> channels(count);
    std::vector<int> types(count, is_float ? TINYEXR_PIXELTYPE_FLOAT : TINYEXR_PIXELTYPE_UINT);
    for (std::size_t plane = 0; plane < count; ++plane) {
        const std::size_t channel = count - 1 - plane;
        channels[plane].name[0] = count == 1 ? 'Y' : "RGBA"[channel];
        starts[plane] = reinterpret_cast<unsigned char*>(&planes[plane * area]);
        for (std::size_t i = 0; i < area; ++i) {
            std::memcpy(&planes[plane * area + i], &image.bytes()[4 * (i * count + channel)], 4);
        }
    }

    EXRHeader header;
    InitEXRHeader(&header);
    header.num_channels = image.get_channels();
    header.channels = channels.data();
    header.pixel_types = header.requested_pixel_types = types.data();
    header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
    EXRImage planar;
    InitEXRImage(&planar);
    planar.images = starts.data();
    planar.num_channels = image.get_channels();
    planar.width = image.get_size().width;
    planar.height = image.get_size().height;

    unsigned char* data = nullptr;
    const char* message = nullptr;
    const std::size_t size = SaveEXRImageToMemory(&planar, &header, &data, &message);
    const Malloced<unsigned char> owner(data, std::free);
    if (size == 0) {
        throw Error(fmt::format("cannot encode the EXR: {}", take_message(message)));
    }
    const std::span<const std::byte> bytes = std::as_bytes(std::span(data, size));
    return {bytes.begin(), bytes.end()};
}

} // namespace burnish::exr
