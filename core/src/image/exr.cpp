#include "image/exr.hpp"

#include <burnish/core/detail/require.hpp>
#include <burnish/core/errors.hpp>

#include <fmt/core.h>
#include <tinyexr.h>

#include <algorithm>
#include <array>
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

struct Header : EXRHeader {
    explicit Header(std::span<const std::byte> file) : EXRHeader() {
        EXRVersion version{};
        is_valid =
            ParseEXRVersionFromMemory(&version, data_of(file), file.size()) == TINYEXR_SUCCESS &&
            ParseEXRHeaderFromMemory(this, &version, data_of(file), file.size(), nullptr) == TINYEXR_SUCCESS;
    }
    Header(const Header&) = delete;
    Header& operator=(const Header&) = delete;
    ~Header() { FreeEXRHeader(this); }

    bool is_valid = false;
};

/// The file's channel for each of R, G, B and A, or -1. A lone one is grey.
std::array<int, 4> rgba_channels(const Header& header) {
    std::array found{-1, -1, -1, -1};
    for (int i = 0; i < header.num_channels; ++i) {
        const std::string_view name = header.channels[i].name;
        if (const std::size_t place = std::string_view("RGBA").find(name); name.size() == 1 && place < 4) {
            found.at(place) = i;
        }
    }
    if (header.num_channels != 1 && std::min({found[0], found[1], found[2]}) < 0) {
        throw LoadError("the EXR has neither one channel nor R, G and B");
    }
    return header.num_channels == 1 ? std::array{0, 0, 0, -1} : found;
}

/// Interleaves channel planes of size `area`, whose rows have `stride` values, into the image at `left` and
/// `top`.
void interleave(const Header& header, unsigned char** planes, int stride, Size area, int left, int top,
                Image& image) {
    const std::array<int, 4> channels = rgba_channels(header);
    const Size size = image.get_size();
    for (int y = 0; y < std::min(area.height, size.height - top); ++y) {
        float* out = image.values<float>().data() + std::size_t{4} * ((top + y) * size.width + left);
        for (int x = 0; x < std::min(area.width, size.width - left); ++x) {
            for (const int channel : channels) {
                const int at = y * stride + x;
                if (channel >= 0 && header.pixel_types[channel] == TINYEXR_PIXELTYPE_UINT) {
                    *out++ = static_cast<float>(reinterpret_cast<const std::uint32_t*>(planes[channel])[at]);
                } else {
                    *out++ = channel < 0 ? 1 : reinterpret_cast<const float*>(planes[channel])[at];
                }
            }
        }
    }
}

} // namespace

Size size_of(std::span<const std::byte> file) {
    const Header header(file);
    const auto side = [](std::int64_t low, std::int64_t high) {
        return static_cast<int>(std::clamp<std::int64_t>(high - low + 1, 0, INT32_MAX));
    };
    const EXRBox2i& box = header.data_window;
    return header.is_valid ? Size(side(box.min_x, box.max_x), side(box.min_y, box.max_y)) : Size();
}

// LoadEXRFromMemory would do all this, and leaks its header when the pixels are damaged.
Image decode(std::span<const std::byte> file) {
    const Header header(file);
    std::replace(header.requested_pixel_types, header.requested_pixel_types + header.num_channels,
                 TINYEXR_PIXELTYPE_HALF, TINYEXR_PIXELTYPE_FLOAT);
    EXRImage read{};
    read.num_channels = header.num_channels; // Else a failure does not free the planes.
    const char* message = nullptr;
    if (LoadEXRImageFromMemory(&read, &header, data_of(file), file.size(), &message) != TINYEXR_SUCCESS) {
        throw LoadError(fmt::format("the EXR cannot be decoded: {}", take_message(message)));
    }
    const std::unique_ptr<EXRImage, decltype(&FreeEXRImage)> owner(&read, FreeEXRImage);
    Image image({read.width, read.height}, 4, PixelType::FLOAT32);
    std::ranges::fill(image.values<float>(), 0); // Tiles may be missing.
    if (read.images) {
        interleave(header, read.images, read.width, image.get_size(), 0, 0, image);
    }
    for (const EXRTile& tile : std::span(read.tiles, read.tiles ? read.num_tiles : 0)) {
        if (tile.images && tile.offset_x >= 0 && tile.offset_y >= 0 &&
            tile.offset_x <= read.width / header.tile_size_x &&
            tile.offset_y <= read.height / header.tile_size_y) {
            interleave(header, tile.images, header.tile_size_x, {tile.width, tile.height},
                       tile.offset_x * header.tile_size_x, tile.offset_y * header.tile_size_y, image);
        }
    }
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
