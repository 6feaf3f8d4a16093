#pragma once

#include <burnish/core/node.hpp>

namespace burnish::detail {

/// The triangles of a subtree's visible meshes, morphed and skinned, as one indexed list of positions in the
/// root's own axes.
MeshData posed_triangles(const Node& root);

} // namespace burnish::detail
