// The formats' numbers and bit layouts are those of VkFormat, in the Vulkan specification.
#include "image/ktx2/plain.hpp"

#include "image/ktx2/bands.hpp"

#include <glm/gtc/packing.hpp>

#include <cmath>

namespace burnish::ktx2 {
namespace {

template <class T> T load_unaligned(const std::byte* from) {
    T value{};
    std::memcpy(&value, from, sizeof(T));
    return value;
}

float from_half(std::uint32_t bits) { return glm::unpackHalf1x16(static_cast<std::uint16_t>(bits)); }

/// Each channel is a half without its sign and its lowest bits.
std::array<float, 4> unpack_b10g11r11(const std::byte* from) {
    const auto bits = load_unaligned<std::uint32_t>(from);
    return {from_half((bits & 0x7FFU) << 4U), from_half((bits >> 11U & 0x7FFU) << 4U),
            from_half(bits >> 22U << 5U), 1};
}

std::array<float, 4> unpack_e5b9g9r9(const std::byte* from) {
    const auto bits = load_unaligned<std::uint32_t>(from);
    const float scale =
        std::ldexp(1.0f, static_cast<int>(bits >> 27U) - 15 - 9); // The bias, and the mantissa.
    return {scale * (bits & 0x1FFU), scale * (bits >> 9U & 0x1FFU), scale * (bits >> 18U & 0x1FFU), 1};
}

/// Writes `unpack(bytes)`, an array of four values, for each texel.
template <class Unpack> void unpack_texels(Bytes texels, std::size_t step, Image& band, Unpack unpack) {
    std::byte* to = band.bytes().data();
    for (std::size_t at = 0; at < texels.size(); at += step) {
        const auto rgba = unpack(&texels[at]);
        std::memcpy(to, rgba.data(), sizeof(rgba));
        to += sizeof(rgba);
    }
}

/// For the formats in which each channel is one `Stored`.
template <class Stored, class Convert = std::identity>
void unpack_channels(Bytes texels, PlainFormat format, Image& band, Convert convert = {}) {
    using T = std::remove_cvref_t<std::invoke_result_t<Convert, Stored>>;
    const std::size_t red = format.is_bgr ? 2 : 0;
    unpack_texels(texels, format.texel_bytes(), band, [=](const std::byte* from) {
        const auto channel = [&](std::size_t c, T missing) -> T {
            return c < format.channels ? convert(load_unaligned<Stored>(from + c * sizeof(Stored))) : missing;
        };
        return std::array{channel(red, 0), channel(1, 0), channel(2 - red, 0), channel(3, full<T>)};
    });
}

void unpack_band(Bytes texels, PlainFormat format, Image& band) {
    switch (format.encoding) {
    case Encoding::UNORM8: return unpack_channels<std::uint8_t>(texels, format, band);
    case Encoding::UNORM16: return unpack_channels<std::uint16_t>(texels, format, band);
    case Encoding::HALF: return unpack_channels<std::uint16_t>(texels, format, band, from_half);
    case Encoding::FLOAT: return unpack_channels<float>(texels, format, band);
    case Encoding::B10G11R11: return unpack_texels(texels, 4, band, unpack_b10g11r11);
    case Encoding::E5B9G9R9: return unpack_texels(texels, 4, band, unpack_e5b9g9r9);
    }
}

} // namespace

std::size_t PlainFormat::texel_bytes() const {
    switch (encoding) {
    case Encoding::UNORM8: return channels;
    case Encoding::UNORM16:
    case Encoding::HALF: return 2 * channels;
    case Encoding::FLOAT: return 4 * channels;
    default: return 4;
    }
}

PixelType PlainFormat::decoded_type() const {
    switch (encoding) {
    case Encoding::UNORM8: return PixelType::UINT8;
    case Encoding::UNORM16: return PixelType::UINT16;
    default: return PixelType::FLOAT32;
    }
}

std::optional<PlainFormat> find_plain_format(std::uint32_t vk_format) {
    switch (vk_format) { // Each 8-bit format is UNORM, and then SRGB.
    case 9:
    case 15: return {{Encoding::UNORM8, 1}};
    case 16:
    case 22: return {{Encoding::UNORM8, 2}};
    case 23:
    case 29: return {{Encoding::UNORM8, 3}};
    case 30:
    case 36: return {{Encoding::UNORM8, 3, true}};
    case 37:
    case 43:
    case 51: // A8B8G8R8_PACK32 has the same bytes.
    case 57: return {{Encoding::UNORM8, 4}};
    case 44:
    case 50: return {{Encoding::UNORM8, 4, true}};
    case 70: return {{Encoding::UNORM16, 1}};
    case 77: return {{Encoding::UNORM16, 2}};
    case 84: return {{Encoding::UNORM16, 3}};
    case 91: return {{Encoding::UNORM16, 4}};
    case 76: return {{Encoding::HALF, 1}};
    case 83: return {{Encoding::HALF, 2}};
    case 90: return {{Encoding::HALF, 3}};
    case 97: return {{Encoding::HALF, 4}};
    case 100: return {{Encoding::FLOAT, 1}};
    case 103: return {{Encoding::FLOAT, 2}};
    case 106: return {{Encoding::FLOAT, 3}};
    case 109: return {{Encoding::FLOAT, 4}};
    case 122: return {{Encoding::B10G11R11, 3}};
    case 123: return {{Encoding::E5B9G9R9, 3}};
    default: return std::nullopt;
    }
}

Image decode_plain(Bytes texels, Size size, PlainFormat format) {
    const std::size_t row_bytes = format.texel_bytes() * size.width;
    return image_from_bands(size, format.decoded_type(), [&](Image& band, int first_row) {
        unpack_band(texels.subspan(row_bytes * first_row, row_bytes * band.get_size().height), format, band);
    });
}

} // namespace burnish::ktx2
