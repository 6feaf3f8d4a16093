#include "image/ktx2/huffman.hpp"

#include <algorithm>
#include <bit>

namespace burnish::ktx2 {
namespace {

unsigned reverse_bits(unsigned code, unsigned length) {
    unsigned reversed = 0;
    for (unsigned bit = 0; bit < length; ++bit) {
        reversed = reversed << 1U | (code >> bit & 1U);
    }
    return reversed;
}

/// The code in which another code's lengths are stored.
HuffmanCode read_length_code(BitReader& bits) {
    constexpr std::array<std::uint8_t, 21> order{17, 18, 19, 20, 0,  8, 7,  9, 6,  10, 5,
                                                 11, 4,  12, 3,  13, 2, 14, 1, 15, 16};
    const unsigned count = bits.take(5);
    if (count > order.size()) {
        refuse_as_corrupt("a Huffman table has too many length codes");
    }
    std::array<std::uint8_t, order.size()> lengths{};
    for (unsigned i = 0; i < count; ++i) {
        lengths[order[i]] = static_cast<std::uint8_t>(bits.take(3));
    }
    return HuffmanCode(lengths);
}

/// Appends what one symbol of the length code stands for: a length, or a run of zeros or of the last length.
void append_lengths(unsigned symbol, BitReader& bits, std::vector<std::uint8_t>& lengths) {
    struct Run {
        unsigned extra_bits;
        unsigned shortest;
        bool repeats;
    };
    constexpr std::array<Run, 4> runs{{{3, 3, false}, {7, 11, false}, {2, 3, true}, {7, 7, true}}};
    if (symbol <= HuffmanCode::max_length) {
        lengths.push_back(static_cast<std::uint8_t>(symbol));
        return;
    }
    const Run run = runs[symbol - HuffmanCode::max_length - 1];
    if (run.repeats && lengths.empty()) {
        refuse_as_corrupt("a Huffman table starts with a repeat");
    }
    const std::uint8_t length = run.repeats ? lengths.back() : 0;
    lengths.resize(lengths.size() + run.shortest + bits.take(run.extra_bits), length);
}

} // namespace

std::uint64_t BitReader::take_chunked(unsigned chunk_bits) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 32; shift += chunk_bits) {
        value |= std::uint64_t{take(chunk_bits)} << shift;
        if (take(1) == 0) {
            return value;
        }
    }
    refuse_as_corrupt("a BasisLZ run is too long");
}

HuffmanCode::HuffmanCode(std::span<const std::uint8_t> lengths) {
    for (std::size_t symbol = 0; symbol < lengths.size(); ++symbol) {
        if (lengths[symbol] != 0) {
            ++counts_.at(lengths[symbol]);
            symbols_.push_back(static_cast<std::uint16_t>(symbol));
        }
    }
    std::ranges::stable_sort(symbols_, {}, [&](std::uint16_t symbol) { return lengths[symbol]; });

    std::size_t longest_codes_taken = 0;
    for (unsigned length = 1; length <= max_length; ++length) {
        longest_codes_taken += std::size_t{counts_[length]} << (max_length - length);
    }
    if (longest_codes_taken > std::size_t{1} << max_length) {
        refuse_as_corrupt("a Huffman table has more codes than its lengths allow");
    }
    list_short_codes();
}

void HuffmanCode::list_short_codes() {
    // The table has a few entries for each symbol, so that a small code costs little to set up.
    const unsigned table_bits = std::min<unsigned>(std::bit_width(symbols_.size()) + 1, max_length);
    short_codes_.resize(std::size_t{1} << table_bits);
    auto symbol = symbols_.begin();
    unsigned code = 0;
    for (unsigned length = 1; length <= table_bits; ++length, code *= 2) {
        for (unsigned i = 0; i < counts_[length]; ++i, ++code, ++symbol) {
            for (unsigned next = reverse_bits(code, length); next < short_codes_.size();
                 next += 1U << length) {
                short_codes_[next] = {*symbol, static_cast<std::uint8_t>(length)};
            }
        }
    }
}

HuffmanCode::Match HuffmanCode::search(std::uint32_t next) const {
    unsigned shorter = 0; // How many codes are shorter than `length`.
    unsigned rank = 0;    // How far the bits so far lie past the first code of that length.
    for (unsigned length = 1; length <= max_length; ++length, next >>= 1U) {
        rank = 2 * rank + (next & 1U);
        if (rank < counts_[length]) {
            return {symbols_[shorter + rank], static_cast<std::uint8_t>(length)};
        }
        rank -= counts_[length];
        shorter += counts_[length];
    }
    refuse_as_corrupt("a BasisLZ stream has an unknown Huffman code");
}

HuffmanCode read_huffman_code(BitReader& bits) {
    const unsigned symbol_count = bits.take(14);
    std::vector<std::uint8_t> lengths;
    if (symbol_count > 0) {
        const HuffmanCode length_code = read_length_code(bits);
        while (lengths.size() < symbol_count) {
            append_lengths(length_code.take_symbol(bits), bits, lengths);
        }
    }
    if (lengths.size() != symbol_count) {
        refuse_as_corrupt("a Huffman table has more lengths than symbols");
    }
    return HuffmanCode(lengths);
}

} // namespace burnish::ktx2
