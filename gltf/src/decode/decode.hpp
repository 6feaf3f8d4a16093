#pragma once

#include "check/selection.hpp"
#include "decode/accessors.hpp"
#include "warnings.hpp"

namespace burnish::gltf {

/// By their numbers in the file. What the selection does not need is left empty.
struct Decoded {
    std::vector<std::vector<std::shared_ptr<Mesh>>> meshes; ///< One for each primitive.
    std::vector<std::shared_ptr<Texture>> textures;         ///< Also null where the image could not be read.
};

/// Decodes images and primitives side by side, on all cores.
Decoded decode(const Document& document, const Selection& selection, Views& views, Accessors& accessors,
               Resources& resources, LoadBudget& budget, Warnings& warnings);

} // namespace burnish::gltf
