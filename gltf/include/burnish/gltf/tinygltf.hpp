/// Takes over a model that a program has already loaded with tinygltf. Everything here is inline, so it is
/// compiled against the program's own version and settings of tinygltf, and Burnish's libraries link none.
#pragma once

#include <burnish/core/errors.hpp>
#include <burnish/core/image_io.hpp>
#include <burnish/gltf/load.hpp>

// tiny_gltf.h repeats its implementation if it is included again where TINYGLTF_IMPLEMENTATION is defined.
#ifndef TINY_GLTF_H_
#include <tiny_gltf.h>
#endif

#include <algorithm>
#include <sstream>

namespace burnish {
namespace detail {

/// An image file with the pixels that tinygltf decoded, which the program may have edited since.
inline std::vector<std::byte> file_of_tinygltf_image(const tinygltf::Image& source) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(source.image));
    if (source.as_is) {
        return {bytes.begin(), bytes.end()};
    }
    const Size size(source.width, source.height);
    const PixelType type = source.bits == 16 ? PixelType::UINT16 : PixelType::UINT8;
    if (std::min(size.width, size.height) < 1 || source.component < 1 || source.component > 4 ||
        size.area() != bytes.size() / source.component / bytes_per_value(type)) {
        throw LoadError("the tinygltf image '" + source.name + "' has another size than it states");
    }
    Image image(size, source.component, type);
    std::ranges::copy(bytes.first(image.bytes().size()), image.bytes().begin());
    return encode_image(image, ImageFormat::PNG);
}

/// Moves each image that the model holds in memory into its first buffer, which becomes a GLB's binary chunk.
inline void embed_tinygltf_images(tinygltf::Model& model) {
    if (model.buffers.empty()) {
        model.buffers.emplace_back();
    }
    model.buffers.front().uri.clear();
    std::vector<unsigned char>& binary = model.buffers.front().data;
    for (tinygltf::Image& image : model.images) {
        if (image.image.empty()) {
            continue;
        }
        const std::vector<std::byte> file = file_of_tinygltf_image(image);
        image = {};
        image.mimeType = "image/png"; // The loader goes by the content.
        image.bufferView = static_cast<int>(model.bufferViews.size());
        tinygltf::BufferView& view = model.bufferViews.emplace_back();
        view.buffer = 0;
        view.byteOffset = binary.size();
        view.byteLength = file.size();
        binary.resize(binary.size() + file.size());
        std::ranges::copy(file, std::as_writable_bytes(std::span(binary)).last(file.size()).begin());
    }
}

} // namespace detail

/// The result shares nothing with `source`. It passes through all the checks, repairs and limits of `load`,
/// and throws as that does. An image that tinygltf left unread is looked for in `options.root`.
inline std::shared_ptr<Model> from_tinygltf(const tinygltf::Model& source, const LoadOptions& options = {}) {
    tinygltf::Model model = source;
    detail::embed_tinygltf_images(model);
    tinygltf::TinyGLTF writer;
    writer.SetImageWriter(nullptr, nullptr);
    std::ostringstream stream;
    if (!writer.WriteGltfSceneToStream(&model, stream, false, true)) {
        throw LoadError("tinygltf cannot write the model out");
    }
    return load(std::as_bytes(std::span(stream.view())), options);
}

} // namespace burnish
