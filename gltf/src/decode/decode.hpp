#pragma once

#include "check/selection.hpp"
#include "decode/accessors.hpp"
#include "warnings.hpp"

namespace burnish::gltf {

/// Decoded meshes and textures, by glTF index. Those that the selection does not need are left empty.
struct Decoded {
    std::vector<std::vector<std::shared_ptr<Mesh>>> meshes; ///< One for each primitive.
    std::vector<std::shared_ptr<Texture>> textures;         ///< Also null where the image could not be read.
};

/// Decodes images and primitives in parallel.
Decoded decode(const Document& document, const Selection& selection, Views& views, Accessors& accessors,
               Resources& resources, LoadBudget& budget, Warnings& warnings);

} // namespace burnish::gltf
