#pragma once

#include "warnings.hpp"

#include <burnish/core/mesh.hpp>

#include <optional>

namespace burnish::gltf {

/// A mesh from a primitive's arrays, which are of one length and have their indices in range. It repairs what
/// exporters get wrong, and adds tangents for `normal_map_uvs` where glTF asks for them.
std::shared_ptr<Mesh> repair(MeshData data, std::optional<std::size_t> normal_map_uvs,
                             const std::string& path, Warnings& warnings);

} // namespace burnish::gltf
