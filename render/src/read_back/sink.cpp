#include "read_back/sink.hpp"

namespace burnish {

void pack_outputs(Resources& resources, Targets& targets, const FrameLayout& layout, int count,
                  const GlBuffer& buffer, std::size_t offset) {
    for (const Output output : layout.get_outputs()) {
        pack_layers(resources, targets, output, count, buffer, offset);
        offset += layout.bytes_per_view(output) * count;
    }
}

std::size_t packed_bytes(const FrameLayout& layout, int count) {
    std::size_t bytes = 0;
    for (const Output output : layout.get_outputs()) {
        bytes += layout.bytes_per_view(output) * count;
    }
    return (bytes + 3) / 4 *
           4; // Only the last output may be of single bytes, and what follows must start on a word.
}

} // namespace burnish
