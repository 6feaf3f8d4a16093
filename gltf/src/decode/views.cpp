#include "decode/views.hpp"

#include <burnish/core/detail/parallel.hpp>

#include <meshoptimizer.h>

namespace burnish::gltf {
namespace {

/// Versions are as in MESHOPTIMIZER_VERSION: 180 is 0.18, and 1000 is 1.0.
void require_meshoptimizer(int version, std::string_view feature) {
    if (MESHOPTIMIZER_VERSION < version) {
        throw LoadError(fmt::format(
            "{} needs meshoptimizer 0.{}, and this Burnish was built with 0.{}. Pack the file again with "
            "EXT_meshopt_compression, as `gltfpack -i in.glb -o out.glb -c` does",
            feature, version / 10, MESHOPTIMIZER_VERSION / 10));
    }
}

std::vector<std::byte> decompress(const Meshopt& meshopt, Bytes source) {
    if (meshopt.mode == Meshopt::Mode::ATTRIBUTES && !source.empty() && source.front() == std::byte{0xA1}) {
        require_meshoptimizer(230, "version 1 of meshopt's vertex codec");
    }
    std::vector<std::byte> bytes(meshopt.count * meshopt.stride);
    using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    constexpr std::array<Decoder, 3> decoders{meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer,
                                              meshopt_decodeIndexSequence};
    const auto decode = decoders.at(static_cast<std::size_t>(meshopt.mode));
    if (decode(bytes.data(), meshopt.count, meshopt.stride,
               reinterpret_cast<const unsigned char*>(source.data()), source.size()) != 0) {
        throw LoadError("its meshopt data is corrupt");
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
    case Meshopt::Filter::COLOR: require_meshoptimizer(250, "meshopt's COLOR filter");
#if MESHOPTIMIZER_VERSION >= 250
        meshopt_decodeFilterColor(bytes.data(), meshopt.count, meshopt.stride);
#endif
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
        try {
            views_[view] = decompress(*meshopt, views_[view].span());
        } catch (const LoadError& error) {
            throw LoadError(fmt::format("bufferViews[{}]: {}", view, error.what()));
        }
    });
}

} // namespace burnish::gltf
