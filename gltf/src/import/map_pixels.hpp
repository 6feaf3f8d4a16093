#pragma once
/// The work on pixels that imported maps need. All images here are RGBA bytes.

#include <burnish/core/image.hpp>
#include <burnish/shading/pbr_material.hpp>

#include <array>

namespace burnish::gltf {

struct MapChannel {
    Image image{}; ///< If it is empty, the channel is 255.
    int channel = 0;
};

/// From RGBA of any type that a decoder gives. Floats are clamped.
Image to_bytes(const Image& rgba);

/// As large as the largest of the images, and the others are stretched to fit.
Image pack_channels(const std::array<MapChannel, 4>& channels);

/// What a channel needs as opacity. A cut-out, whose few partial texels are its edges, is masked.
AlphaMode alpha_mode_of(const MapChannel& opacity);
/// Whether alpha says anything: some exporters leave it at 0 everywhere.
bool has_alpha(const Image& image);
/// Whether a bump map holds heights, and not normals.
bool holds_heights(const Image& image);

} // namespace burnish::gltf
