// From the Khronos Data Format Specification's chapter on UASTC. The functions are templates over the mode,
// so that every field has a constant place and width.
#include "image/ktx2/uastc.hpp"

#include "image/ktx2/bands.hpp"
#include "image/ktx2/uastc_tables.hpp"

#include <bit>
#include <utility>

namespace burnish::ktx2 {
namespace {

/// The bits of a block that are still to be read, from the lowest.
struct BlockBits {
    __uint128_t rest = 0;

    /// `count` is at most 32.
    unsigned take(unsigned count) {
        const auto value = static_cast<std::uint64_t>(rest) & ((std::uint64_t{1} << count) - 1);
        rest >>= count;
        return static_cast<unsigned>(value);
    }
};

/// Red, green, blue and alpha in 16 bits each, so that one multiplication scales all four.
using Lanes = std::uint64_t;
constexpr Lanes each_lane = 0x0001'0001'0001'0001;

/// Endpoints are widened to 16 bits by repeating their byte. The specification has another rule for sRGB, but
/// Binomial's transcoder, which other viewers use, applies this one to every file.
std::uint32_t interpolate(Lanes low, Lanes high, unsigned weight) {
    constexpr Lanes low_bytes = 0xFF * each_lane;
    const Lanes sum = low * (64 - weight) + high * weight;
    // This is (257 * sum + 32) >> 14, in steps that do not overflow a lane.
    const Lanes color = (sum + ((sum + 32 * each_lane) >> 8U & low_bytes)) >> 6U & low_bytes;
    const Lanes pairs = color | color >> 8U;
    return static_cast<std::uint32_t>((pairs & 0xFFFFU) | (pairs >> 16U & 0xFFFF0000U));
}

template <unsigned Radix, unsigned Bits>
constexpr auto endpoint_values = [] {
    std::array<std::uint8_t, (Radix << Bits)> values{};
    for (unsigned i = 0; i < values.size(); ++i) {
        values[i] = static_cast<std::uint8_t>(unquantise_endpoint(i, Radix, Bits));
    }
    return values;
}();

template <unsigned Bits>
constexpr auto weight_values = [] {
    std::array<std::uint8_t, (1U << Bits)> values{};
    for (unsigned i = 0; i < values.size(); ++i) {
        values[i] = static_cast<std::uint8_t>(unquantise_weight(i, Bits));
    }
    return values;
}();

/// Five trits or three quints are packed as one number, in the fewest bits that hold it.
template <unsigned Radix, unsigned Count> std::array<unsigned, Count> read_digits(BlockBits& bits) {
    constexpr unsigned group = Radix == 3 ? 5 : 3;
    constexpr auto group_bits =
        Radix == 3 ? std::array{0U, 2U, 4U, 5U, 7U, 8U} : std::array{0U, 3U, 5U, 7U, 0U, 0U};
    std::array<unsigned, Count> digits{};
    unsigned packed = 0;
    for (unsigned i = 0; Radix > 1 && i < Count; ++i) {
        if (i % group == 0) {
            packed = bits.take(group_bits[std::min(group, Count - i)]);
        }
        digits[i] = packed % Radix;
        packed /= Radix;
    }
    return digits;
}

/// The low and the high endpoint of each subset in turn.
template <std::size_t Index> auto read_endpoints(BlockBits& bits) {
    constexpr Mode mode = modes[Index];
    constexpr unsigned count = 2 * mode.channels * mode.subsets;
    constexpr Lanes alpha = Lanes{1} << 48U;
    constexpr auto lanes_of_channel = mode.channels == 2
                                          ? std::array<Lanes, 4>{each_lane - alpha, alpha}
                                          : std::array<Lanes, 4>{1, Lanes{1} << 16U, Lanes{1} << 32U, alpha};
    const std::array digits = read_digits<mode.radix, count>(bits);
    std::array<Lanes, std::size_t{2} * mode.subsets> endpoints{};
    endpoints.fill(mode.channels == 3 ? 255 * alpha : 0);
#pragma GCC unroll 18
    for (unsigned i = 0; i < count; ++i) {
        const unsigned value = digits[i] << mode.endpoint_bits | bits.take(mode.endpoint_bits);
        endpoints[i / (2 * mode.channels) * 2 + i % 2] +=
            endpoint_values<mode.radix, mode.endpoint_bits>[value] * lanes_of_channel[i / 2 % mode.channels];
    }
    return endpoints;
}

/// Each subset's colour at each weight.
template <std::size_t Index> auto read_palettes(BlockBits& bits) {
    constexpr Mode mode = modes[Index];
    constexpr auto weights = weight_values<mode.weight_bits>;
    const std::array endpoints = read_endpoints<Index>(bits);
    std::array<std::array<std::uint32_t, weights.size()>, mode.subsets> palettes{};
    for (std::size_t subset = 0; subset < mode.subsets; ++subset) {
        for (std::size_t i = 0; i < weights.size(); ++i) {
            palettes[subset][i] = interpolate(endpoints[2 * subset], endpoints[2 * subset + 1], weights[i]);
        }
    }
    return palettes;
}

const Partition& read_partition(BlockBits& bits, std::span<const Partition> partitions) {
    const unsigned pattern = bits.take(std::bit_width(partitions.size() - 1));
    if (pattern >= partitions.size()) {
        refuse_as_corrupt("a UASTC block has an unknown partition");
    }
    return partitions[pattern];
}

/// The bits of a texel that take the second plane's weights.
std::uint32_t read_second_plane_mask(BlockBits& bits, const Mode& mode) {
    if (mode.planes == 1) {
        return 0;
    }
    return 0xFFU << 8 * (mode.channels == 2 ? 3 : bits.take(2));
}

template <std::size_t Index> Block decode_in_mode(BlockBits bits) {
    constexpr Mode mode = modes[Index];
    bits.take(mode.code_bits + mode.hint_bits);
    Block block{};
    if constexpr (Index == solid_mode) {
        block.fill(bits.take(32));
    } else {
        const Partition& partition =
            mode.subsets == 1 ? one_subset[0] : read_partition(bits, mode.partitions);
        const std::uint32_t mask = read_second_plane_mask(bits, mode);
        const std::array palettes = read_palettes<Index>(bits);
#pragma GCC unroll 16
        for (unsigned texel = 0; texel < 16; ++texel) {
            const auto& palette = palettes[partition.subsets[texel]];
            const unsigned width = mode.weight_bits - (partition.anchors >> texel & 1U);
            block[texel] = palette[bits.take(width)] & ~mask;
            if constexpr (mode.planes == 2) {
                block[texel] |= palette[bits.take(width)] & mask;
            }
        }
    }
    return block;
}

Block refuse_reserved_mode(BlockBits /*bits*/) { refuse_as_corrupt("a UASTC block has the reserved mode"); }

/// By a block's lowest seven bits, which hold the longest code.
constexpr auto block_decoders = []<std::size_t... Index>(std::index_sequence<Index...>) {
    constexpr std::array by_mode{&decode_in_mode<Index>...};
    std::array<Block (*)(BlockBits), 128> by_code{};
    by_code.fill(refuse_reserved_mode);
    for (std::size_t i = 0; i < modes.size(); ++i) {
        for (unsigned code = modes[i].code; code < by_code.size(); code += 1U << modes[i].code_bits) {
            by_code[code] = by_mode[i];
        }
    }
    return by_code;
}(std::make_index_sequence<modes.size()>());

} // namespace

Image decode_uastc(Bytes blocks, Size size) {
    return image_from_blocks(size, [&](std::size_t index) {
        BlockBits bits;
        std::memcpy(&bits.rest, &blocks[index * uastc_block_bytes], uastc_block_bytes);
        return block_decoders[static_cast<std::size_t>(bits.rest % block_decoders.size())](bits);
    });
}

} // namespace burnish::ktx2
