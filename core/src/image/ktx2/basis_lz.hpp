/// The slices of BasisLZ, which give each ETC1S block two indices into the file's codebooks. Both functions
/// throw `LoadError`.
#pragma once

#include "image/ktx2/huffman.hpp"

namespace burnish::ktx2 {

/// What all the slices of a file are coded with.
struct SliceTables {
    HuffmanCode predictions;
    HuffmanCode endpoint_deltas;
    HuffmanCode selectors;
    HuffmanCode selector_runs;
    unsigned history_size;
    unsigned endpoint_count;
    unsigned selector_count;
};

struct BlockIndices {
    std::uint16_t endpoint = 0;
    std::uint16_t selector = 0;
};

SliceTables read_slice_tables(Bytes data, unsigned endpoint_count, unsigned selector_count);

/// The blocks in raster order. Every index lies within its codebook.
std::vector<BlockIndices> read_slice(Bytes slice, Size size, const SliceTables& tables);

} // namespace burnish::ktx2
