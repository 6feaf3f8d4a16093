// From the KTX specification's appendix "BasisLZ/ETC1S Bitstream Specification".
#include "image/ktx2/basis_lz.hpp"

#include "image/ktx2/bands.hpp"

namespace burnish::ktx2 {
namespace {

constexpr unsigned shortest_run = 3;

/// Where a block's endpoint index comes from.
enum class Prediction : std::uint8_t { LEFT, ABOVE, ABOVE_LEFT, DELTA };

/// One symbol holds the predictions of 2x2 blocks, in two bits each.
class PredictionReader {
public:
    PredictionReader(const SliceTables& tables, std::size_t columns)
        : code_(tables.predictions), groups_((columns + 1) / 2) {}

    /// To be called for each block in raster order.
    Prediction take(BitReader& bits, std::size_t x, std::size_t y) {
        if (x % 2 == 0 && y % 2 == 0) {
            groups_[x / 2] = take_group(bits);
        }
        return static_cast<Prediction>(groups_[x / 2] >> (4 * (y % 2) + 2 * (x % 2)) & 3U);
    }

private:
    std::uint8_t take_group(BitReader& bits) {
        constexpr unsigned run_symbol = 256;
        if (repeats_ > 0) {
            --repeats_;
        } else if (const unsigned symbol = code_.take_symbol(bits); symbol == run_symbol) {
            repeats_ = bits.take_chunked(4) + shortest_run - 1;
        } else {
            last_group_ = static_cast<std::uint8_t>(symbol);
        }
        return last_group_;
    }

    const HuffmanCode& code_;
    std::vector<std::uint8_t> groups_; ///< Those of the current two rows.
    std::uint8_t last_group_ = 0;
    std::uint64_t repeats_ = 0;
};

/// A symbol is an index into the codebook. Past those, it is a place in a history of recent indices, and past
/// those, a run of the history's first.
class SelectorReader {
public:
    explicit SelectorReader(const SliceTables& tables)
        : tables_(tables), history_(tables.history_size), next_place_(history_.size() / 2) {}

    std::uint16_t take(BitReader& bits) {
        if (repeats_ > 0) {
            --repeats_;
            return recall(0);
        }
        const unsigned symbol = tables_.selectors.take_symbol(bits);
        if (symbol < tables_.selector_count) {
            return remember(static_cast<std::uint16_t>(symbol));
        }
        if (const unsigned place = symbol - tables_.selector_count; place != history_.size()) {
            return recall(place);
        }
        constexpr unsigned long_run_symbol = 63;
        const unsigned run = tables_.selector_runs.take_symbol(bits);
        repeats_ = (run == long_run_symbol ? bits.take_chunked(7) : run) + shortest_run - 1;
        return recall(0);
    }

private:
    /// New indices go round the history's second half.
    std::uint16_t remember(std::uint16_t index) {
        if (!history_.empty()) {
            history_[next_place_] = index;
            next_place_ = next_place_ + 1 < history_.size() ? next_place_ + 1 : history_.size() / 2;
        }
        return index;
    }

    /// An index that is used again moves halfway to the front.
    std::uint16_t recall(std::size_t place) {
        if (place >= history_.size()) {
            refuse_as_corrupt("a block's selector lies outside the history");
        }
        std::swap(history_[place], history_[place / 2]);
        return history_[place / 2];
    }

    const SliceTables& tables_;
    std::vector<std::uint16_t> history_;
    std::size_t next_place_;
    std::uint64_t repeats_ = 0;
};

/// How many blocks earlier the predicting neighbour comes.
std::size_t distance_to(Prediction neighbour, std::size_t x, std::size_t y, std::size_t columns) {
    const bool goes_left = neighbour != Prediction::ABOVE;
    const bool goes_up = neighbour != Prediction::LEFT;
    if ((goes_left && x == 0) || (goes_up && y == 0)) {
        refuse_as_corrupt("a block's endpoint is predicted from outside the image");
    }
    return (goes_up ? columns : 0) + (goes_left ? 1 : 0);
}

std::uint16_t take_endpoint_after(unsigned previous, BitReader& bits, const SliceTables& tables) {
    const unsigned sum = previous + tables.endpoint_deltas.take_symbol(bits);
    const unsigned index = sum < tables.endpoint_count ? sum : sum - tables.endpoint_count;
    if (index >= tables.endpoint_count) {
        refuse_as_corrupt("a block's endpoint lies outside the codebook");
    }
    return static_cast<std::uint16_t>(index);
}

} // namespace

SliceTables read_slice_tables(Bytes data, unsigned endpoint_count, unsigned selector_count) {
    if (endpoint_count == 0 || selector_count == 0) {
        refuse_as_corrupt("a codebook is empty");
    }
    BitReader bits(data);
    return {.predictions = read_huffman_code(bits),
            .endpoint_deltas = read_huffman_code(bits),
            .selectors = read_huffman_code(bits),
            .selector_runs = read_huffman_code(bits),
            .history_size = bits.take(13),
            .endpoint_count = endpoint_count,
            .selector_count = selector_count};
}

std::vector<BlockIndices> read_slice(Bytes slice, Size size, const SliceTables& tables) {
    const std::size_t columns = blocks_along(size.width);
    BitReader bits(slice);
    PredictionReader predictions(tables, columns);
    SelectorReader selectors(tables);
    std::vector<BlockIndices> blocks;
    blocks.reserve(block_count(size));
    std::uint16_t endpoint = 0;
    for (std::size_t y = 0; y < blocks_along(size.height); ++y) {
        for (std::size_t x = 0; x < columns; ++x) {
            const Prediction prediction = predictions.take(bits, x, y);
            endpoint = prediction == Prediction::DELTA
                           ? take_endpoint_after(endpoint, bits, tables)
                           : blocks[blocks.size() - distance_to(prediction, x, y, columns)].endpoint;
            blocks.push_back({endpoint, selectors.take(bits)});
        }
    }
    return blocks;
}

} // namespace burnish::ktx2
