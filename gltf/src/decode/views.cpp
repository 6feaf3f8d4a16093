#include "decode/views.hpp"

#include <burnish/core/detail/parallel.hpp>

#include <meshoptimizer.h>

namespace burnish::gltf {
namespace {

/// Nothing if the stream is corrupt.
SharedArray<std::byte> decompress(const Meshopt& meshopt, Bytes source) {
    std::vector<std::byte> bytes(meshopt.count * meshopt.stride);
    using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    constexpr std::array<Decoder, 3> decoders{meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer,
                                              meshopt_decodeIndexSequence};
    const auto decode = decoders.at(static_cast<std::size_t>(meshopt.mode));
    if (decode(bytes.data(), meshopt.count, meshopt.stride,
               reinterpret_cast<const unsigned char*>(source.data()), source.size()) != 0) {
        return {};
    }
    switch (meshopt.filter) {
    case Meshopt::Filter::OCTAHEDRAL:
        meshopt_decodeFilterOct(bytes.data(), meshopt.count, meshopt.stride);
        break;
    case Meshopt::Filter::QUATERNION:
        meshopt_decodeFilterQuat(bytes.data(), meshopt.count, meshopt.stride);
        break;
    case Meshopt::Filter::EXPONENTIAL:
        meshopt_decodeFilterExp(bytes.data(), meshopt.count, meshopt.stride);
        break;
    case Meshopt::Filter::NONE: break;
    }
    return bytes;
}

} // namespace

// A buffer is read only if a view needs it, which leaves out meshopt's fallbacks.
Views::Views(const Document& document, const SharedArray<std::byte>& binary_chunk, Resources& resources) {
    std::vector<SharedArray<std::byte>> buffers(document.buffers.size());
    const auto read_buffer = [&](Index index) {
        const Buffer& buffer = document.buffers[index];
        if (!buffer.uri && (index > 0 || !binary_chunk)) {
            throw LoadError("it has no uri, and is not the binary chunk of a .glb");
        }
        SharedArray<std::byte> bytes = buffer.uri ? resources.read(*buffer.uri) : binary_chunk;
        refuse_lfs_pointer(bytes.span());
        if (bytes.size() < buffer.length) {
            throw LoadError(
                fmt::format("it is cut short, with {} of its {} bytes", bytes.size(), buffer.length));
        }
        return bytes;
    };
    for (const BufferView& view : document.views) {
        const ByteRange& range = view.meshopt ? view.meshopt->source : view.range;
        SharedArray<std::byte>& buffer = buffers[range.buffer];
        try {
            if (!buffer) {
                buffer = read_buffer(range.buffer);
            }
        } catch (const LoadError& error) {
            throw LoadError(fmt::format("buffers[{}]: {}", range.buffer, error.what()));
        }
        views_.emplace_back(buffer.storage(), buffer.span().subspan(range.offset, range.length));
    }

    std::vector<std::pair<Index, const Meshopt*>> compressed;
    for (Index view = 0; view < views_.size(); ++view) {
        if (const std::optional<Meshopt>& meshopt = document.views[view].meshopt) {
            compressed.emplace_back(view, &*meshopt);
        }
    }
    detail::parallel_for(compressed.size(), [&](std::size_t task) {
        const auto [view, meshopt] = compressed[task];
        views_[view] = decompress(*meshopt, views_[view].span());
        if (!views_[view]) {
            throw LoadError(
                fmt::format("bufferViews[{}]: its EXT_meshopt_compression data is corrupt", view));
        }
    });
}

} // namespace burnish::gltf
