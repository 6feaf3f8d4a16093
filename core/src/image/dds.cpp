// The layout is from Microsoft's "Programming Guide for DDS", and the blocks from the Khronos Data Format
// Specification's chapters on S3TC and RGTC.
#include "image/dds.hpp"

#include <burnish/core/detail/files.hpp>
#include <burnish/core/errors.hpp>

#include <fmt/format.h>
#include <glm/glm.hpp>

#include <algorithm>
#include <array>
#include <bit>

namespace burnish::dds {
namespace {

using Bytes = std::span<const std::byte>;
using Texel = glm::u8vec4;
using Block = std::array<Texel, 16>;

enum class Coding : std::uint8_t { BC1, BC2, BC3, BC4, BC5, MASKED };

struct Layout {
    Coding coding = Coding::MASKED;
    std::size_t start = 128;
    std::size_t pixel_bytes = 4;
    std::array<std::uint32_t, 4> masks{};
};

std::uint64_t number_at(Bytes bytes, std::size_t at, std::size_t length = 4) {
    if (at + length > bytes.size()) {
        throw LoadError("the DDS file is cut short");
    }
    std::uint64_t value = 0;
    while (length-- > 0) {
        value = value << 8U | std::to_integer<std::uint64_t>(bytes[at + length]);
    }
    return value;
}

Layout modern_layout(std::uint64_t format) {
    constexpr std::size_t start = 148;
    constexpr std::uint64_t first_block_format = 70; // Each BC format has three DXGI values.
    if (format >= first_block_format && format <= 83 && format != 81) {
        return {static_cast<Coding>((format - first_block_format) / 3), start};
    }
    switch (format) {
    case 28:
    case 29: return {Coding::MASKED, start, 4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}};
    case 87:
    case 91: return {Coding::MASKED, start, 4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}};
    case 49: return {Coding::MASKED, start, 2, {0xFF, 0xFF00, 0, 0}};
    case 61: return {Coding::MASKED, start, 1, {0xFF, 0xFF, 0xFF, 0}};
    default:
        throw LoadError(
            fmt::format("the DDS file's format, {}, is not supported: save it as BC1 to BC5, or as a PNG",
                        format >= 94 && format <= 99 ? "BC6H or BC7" : fmt::format("DXGI {}", format)));
    }
}

Layout layout_of(Bytes file) {
    constexpr std::uint64_t has_alpha = 0x1;
    constexpr std::uint64_t has_code = 0x4;
    constexpr std::uint64_t is_grey = 0x20000;
    const auto mask = [&](int channel) {
        return static_cast<std::uint32_t>(number_at(file, 92 + 4 * channel));
    };
    const std::uint64_t flags = number_at(file, 80);
    const std::uint64_t bits = number_at(file, 88);
    if ((flags & has_code) == 0 && bits >= 8 && bits <= 32 && bits % 8 == 0) {
        if ((flags & is_grey) != 0 &&
            bits == ((flags & has_alpha) == 0 ? 8U : 16U)) { // Pillow's masks for these are wrong.
            return {.pixel_bytes = bits / 8, .masks = {0xFF, 0xFF, 0xFF, bits == 8 ? 0 : 0xFF00U}};
        }
        const int step = (flags & is_grey) == 0 ? 1 : 0;
        return {.pixel_bytes = bits / 8,
                .masks = {mask(0), mask(step), mask(2 * step), (flags & has_alpha) == 0 ? 0 : mask(3)}};
    }
    const std::string_view code = detail::as_text(file.subspan(84, 4));
    constexpr std::array<std::string_view, 10> codes{"DXT1", "DXT1", "DXT3", "DXT3", "DXT5",
                                                     "DXT5", "ATI1", "BC4U", "ATI2", "BC5U"};
    if (const auto* found = std::ranges::find(codes, code); found != codes.end()) {
        return {static_cast<Coding>((found - codes.begin()) / 2)};
    }
    if (code != "DX10") {
        throw LoadError("the DDS file's format is not supported: save it as BC1 to BC5, or as a PNG");
    }
    return modern_layout(number_at(file, 128));
}

Texel unmask(std::uint64_t pixel, const std::array<std::uint32_t, 4>& masks) {
    Texel texel(0, 0, 0, 255);
    for (int c = 0; c < 4; ++c) {
        if (const std::uint64_t mask = masks.at(c); mask != 0) {
            texel[c] = static_cast<std::uint8_t>(((pixel & mask) * 255 + mask / 2) / mask);
        }
    }
    return texel;
}

void read_colors(std::uint64_t bits, bool may_have_holes, Block& block) {
    constexpr std::array<std::uint32_t, 4> masks{0xF800, 0x7E0, 0x1F, 0};
    const glm::ivec4 a = unmask(bits, masks);
    const glm::ivec4 b = unmask(bits >> 16U, masks);
    const bool has_holes = may_have_holes && (bits & 0xFFFFU) <= (bits >> 16U & 0xFFFFU);
    const std::array palette{a, b, has_holes ? (a + b) / 2 : (2 * a + b) / 3,
                             has_holes ? glm::ivec4(0) : (a + 2 * b) / 3};
    for (unsigned i = 0; i < 16; ++i) {
        block.at(i) = palette.at(bits >> (32 + 2 * i) & 3U);
    }
}

void read_channel(std::uint64_t bits, int channel, Block& block) {
    const int a = static_cast<int>(bits & 255U);
    const int b = static_cast<int>(bits >> 8U & 255U);
    const int steps = a > b ? 7 : 5;
    std::array palette{a, b, 0, 0, 0, 0, 0, 255};
    for (int i = 1; i < steps; ++i) {
        palette.at(i + 1) = (a * (steps - i) + b * i) / steps;
    }
    for (unsigned i = 0; i < 16; ++i) {
        block.at(i)[channel] = static_cast<std::uint8_t>(palette.at(bits >> (16 + 3 * i) & 7U));
    }
}

Block decode_block(Coding coding, std::uint64_t first, std::uint64_t second) {
    Block block{};
    if (coding <= Coding::BC3) {
        read_colors(second, coding == Coding::BC1, block);
    }
    if (coding == Coding::BC2) {
        for (unsigned i = 0; i < 16; ++i) {
            block.at(i).a = static_cast<std::uint8_t>(17 * (first >> 4 * i & 15U));
        }
    } else if (coding == Coding::BC3) {
        read_channel(first, 3, block);
    } else if (coding >= Coding::BC4) {
        read_channel(first, 0, block);
        read_channel(second, 1, block);
        for (Texel& texel : block) {
            // One channel is grey, and two are nearly always a normal's x and y.
            const glm::vec2 tilt = glm::vec2(texel) / 127.5f - 1.0f;
            texel.b = coding == Coding::BC4
                          ? texel.r
                          : static_cast<std::uint8_t>(
                                128 + 127.5f * std::sqrt(std::max(1 - glm::dot(tilt, tilt), 0.0f)));
            texel.a = 255;
        }
    }
    return block;
}

} // namespace

Size size_of(Bytes file) {
    const auto side = [&](std::size_t at) {
        return static_cast<int>(std::min<std::uint64_t>(number_at(file, at), INT32_MAX));
    };
    return {side(16), side(12)};
}

Image decode(Bytes file) {
    const Layout layout = layout_of(file);
    const auto [width, height] = size_of(file);
    const int side = layout.coding == Coding::MASKED ? 1 : 4;
    const std::size_t block_bytes = layout.coding == Coding::BC1 || layout.coding == Coding::BC4 ? 8 : 16;
    const std::size_t step = side == 1 ? layout.pixel_bytes : block_bytes;
    const Size units((width + side - 1) / side, (height + side - 1) / side);
    number_at(file, layout.start + units.area() * step - 1, 1); // Checks the length first.

    Image image({width, height}, 4, PixelType::UINT8);
    auto* texels = reinterpret_cast<Texel*>(image.bytes().data());
    for (std::size_t unit = 0; unit < units.area(); ++unit) {
        const std::size_t at = layout.start + unit * step;
        if (side == 1) {
            texels[unit] = unmask(number_at(file, at, step), layout.masks);
            continue;
        }
        const Block block =
            decode_block(layout.coding, number_at(file, at, 8), number_at(file, at + step - 8, 8));
        const glm::ivec2 corner = 4 * glm::ivec2(unit % units.width, unit / units.width);
        for (std::ptrdiff_t y = 0; y < std::min(4, height - corner.y); ++y) {
            std::copy_n(block.begin() + 4 * y, std::min(4, width - corner.x),
                        texels + (corner.y + y) * width + corner.x);
        }
    }
    return image;
}

} // namespace burnish::dds
