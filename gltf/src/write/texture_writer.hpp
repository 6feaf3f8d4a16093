#pragma once

#include "write/gltf_writer.hpp"

namespace burnish::gltf {

/// Writes each texture, sampler and image once.
class TextureWriter {
public:
    explicit TextureWriter(GltfWriter& writer) : writer_(writer) {}

    /// In glTF a texture's use decides whether it is sRGB, so an image in the other colour space is
    /// converted.
    Index write(const Texture& texture, bool as_srgb, const Node& user);

private:
    struct WrittenImage {
        Index index;
        std::string_view extension; ///< The one that a texture needs to name it, if any.
    };

    WrittenImage write_image(const TextureImage& image, bool is_srgb, bool as_srgb, const Node& user);

    GltfWriter& writer_;
    std::map<std::tuple<const TextureImage*, bool, bool>, WrittenImage> images_;
};

} // namespace burnish::gltf
