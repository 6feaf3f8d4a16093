#include "decode/views.hpp"

#include <burnish/core/detail/parallel.hpp>

#include <meshoptimizer.h>

namespace burnish::gltf {
namespace {

/// Decodes an EXT_meshopt_compression view. Returns nothing if the stream is corrupt.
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

Blob open_buffer(const Buffer& buffer, const std::optional<Blob>& binary_chunk, Resources& resources) {
    if (!buffer.uri && !binary_chunk) {
        throw LoadError("it has no uri, and is not the binary chunk of a .glb");
    }
    Blob bytes = buffer.uri ? resources.open(*buffer.uri) : *binary_chunk;
    refuse_lfs_pointer(bytes);
    if (bytes.size() < buffer.length) {
        throw LoadError(fmt::format("it is cut short, with {} of its {} bytes", bytes.size(), buffer.length));
    }
    return bytes;
}

} // namespace

// A buffer is read only if a view needs it, which leaves out meshopt's fallbacks.
Views::Views(const Document& document, const std::optional<Blob>& binary_chunk, Resources& resources)
    : document_(document) {
    std::vector<std::optional<Blob>> buffers(document.buffers.size());
    for (const BufferView& view : document.views) {
        const ByteRange& range = view.meshopt ? view.meshopt->source : view.range;
        std::optional<Blob>& buffer = buffers[range.buffer];
        try {
            if (!buffer) {
                buffer = open_buffer(document.buffers[range.buffer],
                                     range.buffer == 0 ? binary_chunk : std::nullopt, resources);
            }
        } catch (const LoadError& error) {
            throw LoadError(fmt::format("buffers[{}]: {}", range.buffer, error.what()));
        }
        stored_.push_back(buffer->part(range.offset, range.length));
    }
}

void Views::read() {
    std::vector<std::pair<Index, const Meshopt*>> compressed;
    for (Index view = 0; view < stored_.size(); ++view) {
        views_.push_back(stored_[view].read());
        if (const std::optional<Meshopt>& meshopt = document_.views[view].meshopt) {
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
