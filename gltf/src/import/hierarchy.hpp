#pragma once

#include "budget.hpp"
#include "import/assimp.hpp"
#include "write/gltf_writer.hpp"

#include <burnish/core/detail/require.hpp>

namespace burnish::gltf {

/// assimp's bones and animations refer to nodes by name.
struct ImportedNodes {
    std::map<std::string_view, Index> by_name;
    /// For each node with morphed meshes: the glTF nodes that hold them, each with its number of targets.
    std::map<std::string_view, std::vector<std::pair<Index, std::size_t>>> morphed;
};

/// Writes the nodes, skins and scene. `meshes` has the glTF mesh of each of assimp's that draws anything.
ImportedNodes import_nodes(const aiScene& scene, const glm::mat4& root_matrix,
                           std::span<const std::optional<Index>> meshes, const LoadBudget& budget,
                           GltfWriter& writer);

void import_animations(const aiScene& scene, const ImportedNodes& nodes, LoadBudget& budget,
                       GltfWriter& writer);

/// An accessor of floats, with as many in each element as `T` has.
template <class T> Index add_floats(const std::vector<T>& values, GltfWriter& writer) {
    return writer.add_accessor(std::as_bytes(std::span(values)),
                               {ComponentType::FLOAT, detail::float_count<T>}, values.size(),
                               ViewTarget::NONE);
}

} // namespace burnish::gltf
