/// BasisLZ's bit streams and Huffman codes, from the KTX specification's appendix "BasisLZ/ETC1S Bitstream
/// Specification". Everything here throws `LoadError`.
#pragma once

#include "image/ktx2/container.hpp"

#include <array>
#include <vector>

namespace burnish::ktx2 {

/// Reads each byte from its lowest bit.
class BitReader {
public:
    explicit BitReader(Bytes bytes) : bytes_(bytes) {}

    /// At least the next 16 bits, with zeros for those past the end.
    std::uint32_t peek() const {
        const std::size_t at = position_ / 8;
        std::uint32_t bits = 0;
        if (at + sizeof(bits) <= bytes_.size()) {
            std::memcpy(&bits, &bytes_[at], sizeof(bits));
        } else if (at < bytes_.size()) {
            std::memcpy(&bits, &bytes_[at], bytes_.size() - at);
        }
        return bits >> position_ % 8;
    }

    /// `count` is at most 16.
    unsigned take(unsigned count) {
        require(count);
        const unsigned value = peek() & ((1U << count) - 1);
        position_ += count;
        return value;
    }

    /// A number in chunks, from the lowest. A bit after each chunk says whether another follows.
    std::uint64_t take_chunked(unsigned chunk_bits);

    /// Throws unless `count` bits are left.
    void require(std::size_t count) const {
        if (count > 8 * bytes_.size() - position_) {
            refuse_as_corrupt("a BasisLZ stream ends early");
        }
    }

private:
    Bytes bytes_;
    std::size_t position_ = 0; ///< In bits.
};

/// A canonical code, as in RFC 1951. It may be incomplete or empty, and an unused code is then an error.
class HuffmanCode {
public:
    static constexpr unsigned max_length = 16;

    /// From each symbol's length in bits, which is 0 for one that is not used.
    explicit HuffmanCode(std::span<const std::uint8_t> lengths);

    unsigned take_symbol(BitReader& bits) const {
        const std::uint32_t next = bits.peek();
        const Match short_match = short_codes_[next & (short_codes_.size() - 1)];
        const Match match = short_match.length != 0 ? short_match : search(next);
        bits.take(match.length);
        return match.symbol;
    }

private:
    struct Match {
        std::uint16_t symbol = 0;
        std::uint8_t length = 0;
    };

    Match search(std::uint32_t next) const;
    void list_short_codes();

    std::array<unsigned, max_length + 1> counts_{}; ///< How many codes have each length.
    std::vector<std::uint16_t> symbols_;            ///< In the order of their codes.
    std::vector<Match> short_codes_; ///< By the stream's next bits. Longer codes have length 0.
};

HuffmanCode read_huffman_code(BitReader& bits);

} // namespace burnish::ktx2
