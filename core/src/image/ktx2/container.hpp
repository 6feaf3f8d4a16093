/// What a KTX2 file says about its largest level. The layout is from Khronos's KTX File Format Specification,
/// version 2.0. Everything here throws `LoadError`.
#pragma once

#include <burnish/core/image.hpp>

#include <cstring>
#include <string_view>

namespace burnish::ktx2 {

using Bytes = std::span<const std::byte>;

enum class Coding : std::uint8_t { PLAIN, ETC1S, UASTC };
enum class Supercompression : std::uint8_t { NONE, BASIS_LZ, ZSTANDARD, ZLIB };

/// Where the decoded texels hold the picture's channels.
enum class Layout : std::uint8_t { RGBA, R, RG, G_IN_ALPHA };

/// A part of the file, which may lie past its end.
struct Extent {
    std::uint64_t offset = 0;
    std::uint64_t length = 0;
};

struct Container {
    Size size;
    std::uint32_t vk_format = 0;
    std::uint32_t level_count = 1;
    Coding coding = Coding::PLAIN;
    Supercompression supercompression = Supercompression::NONE;
    Layout layout = Layout::RGBA;
    bool is_srgb = false;
    bool is_premultiplied = false;
    std::string_view orientation; ///< KTXorientation, or empty. It points into the file.
    std::string_view swizzle;     ///< KTXswizzle, or empty. It points into the file.
    Extent global_data;
    Extent level;
};

/// Refuses the kinds of file that cannot be decoded. It reads nothing past the key/value data.
Container read_container(Bytes file);

Bytes part_of(Bytes bytes, Extent extent);

template <class T> T number_at(Bytes bytes, std::uint64_t offset) {
    T value{};
    std::memcpy(&value, part_of(bytes, {offset, sizeof(T)}).data(), sizeof(T));
    return value;
}

/// Two numbers of type `T`: an offset, and then a length.
template <class T> Extent extent_at(Bytes bytes, std::uint64_t offset) {
    return {number_at<T>(bytes, offset), number_at<T>(bytes, offset + sizeof(T))};
}

[[noreturn]] void refuse_as_corrupt(std::string_view fault);

} // namespace burnish::ktx2
