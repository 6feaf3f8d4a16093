#pragma once

#include "import/assimp.hpp"

#include <burnish/core/mesh.hpp>

namespace burnish::gltf {

/// Its triangles, its lines and its points, as far as it has each, in glTF's conventions. They are not
/// checked: positions may be NaN. Joint `i` is bone `i`, and one more holds the vertices that no bone moves.
std::vector<MeshData> convert_geometry(const aiMesh& mesh, ImportFormat format, bool double_sided);

/// Whether floats are too coarse for the mesh's detail, so far from the origin as it lies.
bool has_lost_precision(const MeshData& mesh);

} // namespace burnish::gltf
