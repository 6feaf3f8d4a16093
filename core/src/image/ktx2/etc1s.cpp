// From the KTX specification's appendices "BasisLZ Global Data" and "BasisLZ/ETC1S Bitstream Specification".
#include "image/ktx2/etc1s.hpp"

#include "image/ktx2/bands.hpp"
#include "image/ktx2/basis_lz.hpp"

namespace burnish::ktx2 {
namespace {

struct GlobalHeader {
    std::uint16_t endpoint_count, selector_count;
    std::uint32_t endpoint_bytes, selector_bytes, table_bytes, extended_bytes;
};

/// One follows the global header for each level, from the largest. Offsets count from the level's start.
struct ImageDescription {
    std::uint32_t flags, color_offset, color_bytes, alpha_offset, alpha_bytes;
};

/// An endpoint's four opaque texels, from dark to light.
using Palette = std::array<std::uint32_t, 4>;

/// Two bits for each texel in raster order, which pick from a palette.
using Selector = std::uint32_t;

/// `base` has five bits a channel.
Palette palette_of(const std::array<unsigned, 3>& base, unsigned intensity) {
    // ETC1's intensity modifiers, from the Khronos Data Format Specification.
    constexpr std::array small{2, 5, 9, 13, 18, 24, 33, 47};
    constexpr std::array large{8, 17, 29, 42, 60, 80, 106, 183};
    const std::array modifiers{-large[intensity], -small[intensity], small[intensity], large[intensity]};
    Palette palette{};
    for (std::size_t i = 0; i < palette.size(); ++i) {
        palette[i] = 0xFF000000;
        for (unsigned c = 0; c < 3; ++c) {
            const int value = static_cast<int>(base[c] << 3U | base[c] >> 2U) + modifiers[i];
            palette[i] |= static_cast<std::uint32_t>(std::clamp(value, 0, 255)) << 8 * c;
        }
    }
    return palette;
}

/// Each value is stored as its difference from the last endpoint's.
std::vector<Palette> read_endpoint_codebook(Bytes data, std::size_t count) {
    BitReader bits(data);
    const std::array color_deltas{read_huffman_code(bits), read_huffman_code(bits), read_huffman_code(bits)};
    const HuffmanCode intensity_deltas = read_huffman_code(bits);
    const bool is_grey = bits.take(1) == 1;
    const auto take_color_after = [&](unsigned last) {
        const HuffmanCode& deltas = color_deltas[(last >= 10 ? 1 : 0) + (last >= 22 ? 1 : 0)];
        return (last + deltas.take_symbol(bits)) % 32;
    };

    bits.require(2 * count); // An endpoint is at least two symbols, so the file's size bounds the codebook's.
    std::vector<Palette> palettes(count);
    std::array base{16U, 16U, 16U};
    unsigned intensity = 0;
    for (Palette& palette : palettes) {
        intensity = (intensity + intensity_deltas.take_symbol(bits)) % 8;
        for (std::size_t c = 0; c < 3; ++c) {
            base[c] = is_grey && c > 0 ? base[0] : take_color_after(base[c]);
        }
        palette = palette_of(base, intensity);
    }
    return palettes;
}

/// Unless the codebook is raw, each row after the first selector is stored XORed with the last selector's.
std::vector<Selector> read_selector_codebook(Bytes data, std::size_t count) {
    BitReader bits(data);
    if (bits.take(2) != 0) {
        refuse_as_corrupt("the selector codebook has reserved bits set");
    }
    const bool is_raw = bits.take(1) == 1;
    const HuffmanCode deltas =
        is_raw ? HuffmanCode(std::span<const std::uint8_t>()) : read_huffman_code(bits);

    bits.require(4 * count); // A selector is four symbols, so the file's size bounds the codebook's.
    std::vector<Selector> selectors(count);
    for (std::size_t i = 0; i < count; ++i) {
        const bool is_delta = !is_raw && i > 0;
        selectors[i] = is_delta ? selectors[i - 1] : 0;
        for (unsigned row = 0; row < 4; ++row) {
            selectors[i] ^= (is_delta ? deltas.take_symbol(bits) & 0xFFU : bits.take(8)) << 8 * row;
        }
    }
    return selectors;
}

struct Codebooks {
    std::vector<Palette> palettes;
    std::vector<Selector> selectors;
    SliceTables tables;
};

Codebooks read_codebooks(Bytes global_data, std::uint64_t level_count) {
    const auto header = number_at<GlobalHeader>(global_data, 0);
    std::uint64_t end = sizeof(GlobalHeader) + level_count * sizeof(ImageDescription);
    const auto next_part = [&](std::uint64_t length) {
        end += length;
        return part_of(global_data, {end - length, length});
    };
    const Bytes endpoints = next_part(header.endpoint_bytes);
    const Bytes selectors = next_part(header.selector_bytes);
    const Bytes tables = next_part(header.table_bytes);
    return {read_endpoint_codebook(endpoints, header.endpoint_count),
            read_selector_codebook(selectors, header.selector_count),
            read_slice_tables(tables, header.endpoint_count, header.selector_count)};
}

Block look_up_block(BlockIndices indices, const Codebooks& codebooks) {
    const Palette& palette = codebooks.palettes[indices.endpoint];
    const Selector selector = codebooks.selectors[indices.selector];
    Block block{};
    for (unsigned texel = 0; texel < 16; ++texel) {
        block[texel] = palette[selector >> 2 * texel & 3U];
    }
    return block;
}

/// Encoders store alpha as grey. Green is the channel that Binomial's transcoder reads.
void copy_green_to_alpha(const Block& from, Block& to) {
    for (std::size_t texel = 0; texel < 16; ++texel) {
        to[texel] = (to[texel] & 0xFFFFFFU) | (from[texel] & 0xFF00U) << 16U;
    }
}

} // namespace

Image decode_etc1s(Bytes file, const Container& container) {
    const Bytes global_data = part_of(file, container.global_data);
    const Bytes level = part_of(file, container.level);
    const auto image = number_at<ImageDescription>(global_data, sizeof(GlobalHeader));
    if (constexpr unsigned p_frame = 2; (image.flags & p_frame) != 0) {
        refuse_as_corrupt("its image is a video's P-frame");
    }
    const Codebooks codebooks = read_codebooks(global_data, container.level_count);

    const bool has_alpha = image.alpha_bytes != 0;
    const std::array<Extent, 2> extents{
        {{image.color_offset, image.color_bytes}, {image.alpha_offset, image.alpha_bytes}}};
    std::array<std::vector<BlockIndices>, 2> slices;
    detail::parallel_for(has_alpha ? 2 : 1, [&](std::size_t i) {
        slices[i] = read_slice(part_of(level, extents[i]), container.size, codebooks.tables);
    });
    return image_from_blocks(container.size, [&](std::size_t index) {
        Block block = look_up_block(slices[0][index], codebooks);
        if (has_alpha) {
            copy_green_to_alpha(look_up_block(slices[1][index], codebooks), block);
        }
        return block;
    });
}

} // namespace burnish::ktx2
