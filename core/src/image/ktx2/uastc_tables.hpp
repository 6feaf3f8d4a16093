/// The tables of the Khronos Data Format Specification's chapter on UASTC, and its ASTC rules for
/// unquantisation.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace burnish::ktx2 {

/// How a block's texels divide into subsets, each with its own endpoints.
struct Partition {
    std::array<std::uint8_t, 16> subsets{};
    unsigned anchors = 0; ///< A bit for each subset's first texel, whose weight is stored one bit shorter.

    /// From each texel's subset, in raster order.
    constexpr Partition(std::string_view digits) {
        for (unsigned texel = 0; texel < 16; ++texel) {
            subsets[texel] = static_cast<std::uint8_t>(digits[texel] - '0');
            anchors |= digits.find(digits[texel]) == texel ? 1U << texel : 0;
        }
    }
};

inline constexpr std::array<Partition, 1> one_subset{{{"0000000000000000"}}};

inline constexpr std::array<Partition, 30> two_subsets{
    {{"0011001100110011"}, {"0001000100010001"}, {"1000100010001000"}, {"0001001100110111"},
     {"1111111011101100"}, {"0011011101111111"}, {"1110110010000000"}, {"1111111011001000"},
     {"0000000000010011"}, {"1100100000000000"}, {"0000000101111111"}, {"1111111111101000"},
     {"1110100000000000"}, {"1111111100000000"}, {"0000111111111111"}, {"1111111111110000"},
     {"1000111011111111"}, {"1111111101110001"}, {"0111001100010000"}, {"0011000100000000"},
     {"0000100011001110"}, {"1111111101110011"}, {"1000110011001110"}, {"0011000100010000"},
     {"1111011101110011"}, {"0110011001100110"}, {"1111000000001111"}, {"1010101010101010"},
     {"1111000011110000"}, {"1001001101101100"}}};

inline constexpr std::array<Partition, 11> three_subsets{{{"0000000011221122"},
                                                          {"1111111100002222"},
                                                          {"1111000000002222"},
                                                          {"1111222200000000"},
                                                          {"1120112011201120"},
                                                          {"0112011201120112"},
                                                          {"0211021102110211"},
                                                          {"2000200021112111"},
                                                          {"2012201220122012"},
                                                          {"1111000022221111"},
                                                          {"0022001100110022"}}};

inline constexpr std::array<Partition, 19> mode_7_subsets{{{"0000111100000000"},
                                                           {"0010001000100010"},
                                                           {"1100110010000000"},
                                                           {"0000000100110011"},
                                                           {"1111111100001111"},
                                                           {"0100010001000100"},
                                                           {"0001001111111111"},
                                                           {"0111001100110011"},
                                                           {"1100000000111100"},
                                                           {"0111011100000000"},
                                                           {"0000000011101110"},
                                                           {"1100000000001100"},
                                                           {"0111001100000000"},
                                                           {"0000000111111111"},
                                                           {"1111111111110110"},
                                                           {"1100110011001000"},
                                                           {"1111111110001000"},
                                                           {"0011011011001000"},
                                                           {"1111011100000000"}}};

struct Mode {
    unsigned code = 0; ///< The block's lowest bits.
    unsigned code_bits = 0;
    unsigned hint_bits = 0; ///< They serve only those who transcode to BC1 or ETC.
    unsigned channels = 0;  ///< Luminance and alpha, RGB, or RGBA.
    unsigned radix = 1;     ///< 3 or 5 if each endpoint has a trit or a quint above its bits.
    unsigned endpoint_bits = 0;
    unsigned weight_bits = 0;
    unsigned planes = 1;
    unsigned subsets = 1;
    std::span<const Partition> partitions = one_subset;
};

inline constexpr std::size_t solid_mode = 8;

inline constexpr std::array<Mode, 19> modes{{
    {0x01, 4, 15, 3, 3, 6, 4},
    {0x35, 6, 15, 3, 1, 8, 2},
    {0x1D, 5, 15, 3, 1, 4, 3, 1, 2, two_subsets},
    {0x03, 5, 15, 3, 3, 2, 2, 1, 3, three_subsets},
    {0x13, 5, 15, 3, 5, 3, 2, 1, 2, two_subsets},
    {0x0B, 5, 15, 3, 1, 8, 3},
    {0x1B, 5, 15, 3, 5, 5, 2, 2},
    {0x07, 5, 15, 3, 5, 3, 2, 1, 2, mode_7_subsets},
    {0x17, 5},
    {0x0F, 5, 23, 4, 1, 4, 2, 1, 2, two_subsets},
    {0x02, 3, 17, 4, 3, 4, 4},
    {0x00, 2, 17, 4, 3, 4, 2, 2},
    {0x06, 3, 17, 4, 3, 6, 3},
    {0x1F, 5, 23, 4, 1, 8, 1, 2},
    {0x0D, 5, 23, 4, 1, 8, 2},
    {0x05, 7, 23, 2, 1, 8, 4},
    {0x15, 6, 23, 2, 1, 8, 2, 1, 2, two_subsets},
    {0x25, 6, 23, 2, 1, 8, 2, 2},
    {0x09, 4, 15, 3, 1, 5, 5},
}};

/// Widens a value by repeating its bits.
constexpr unsigned replicate(unsigned value, unsigned bits, unsigned wanted_bits) {
    unsigned repeated = 0;
    unsigned length = 0;
    for (; length < wanted_bits; length += bits) {
        repeated = repeated << bits | value;
    }
    return repeated >> (length - wanted_bits);
}

/// From 0 to 64.
constexpr unsigned unquantise_weight(unsigned value, unsigned bits) {
    const unsigned weight = replicate(value, bits, 6);
    return weight > 32 ? weight + 1 : weight;
}

/// ASTC's parameters for a range with trits or quints. In `b`, the letter b stands for bit 1 of the value.
struct Unquantisation {
    unsigned radix;
    unsigned bits;
    std::string_view b;
    unsigned c;
};

inline constexpr std::array<Unquantisation, 5> unquantisations{{
    {3, 2, "b000b0bb0", 93},
    {3, 4, "dcb000dcb", 22},
    {3, 6, "fedcb000f", 5},
    {5, 3, "cb0000cbc", 26},
    {5, 5, "edcb0000e", 6},
}};

/// From 0 to 255. `value` has its trit or quint above its bits.
constexpr unsigned unquantise_endpoint(unsigned value, unsigned radix, unsigned bits) {
    for (const Unquantisation& range : unquantisations) {
        if (range.radix == radix && range.bits == bits) {
            unsigned b = 0;
            for (const char letter : range.b) {
                b = b << 1U | (letter == '0' ? 0 : value >> (letter - 'a') & 1U);
            }
            const unsigned a = (value & 1U) * 0x1FF;
            return (a & 0x80U) | (((value >> bits) * range.c + b) ^ a) >> 2U;
        }
    }
    return replicate(value, bits, 8);
}

} // namespace burnish::ktx2
