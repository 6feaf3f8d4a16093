#pragma once

#include <burnish/core/mesh.hpp>

namespace burnish::detail {

/// The edges of a mesh of faces, as `RenderMode::edges` chooses them. The result shares the mesh's vertices.
/// It has four indices for each edge, as OpenGL's lines with adjacency do: the far corner of one face, the
/// two ends, and the far corner of the other face.
MeshData edges_of(const MeshData& mesh, float crease_degrees);

} // namespace burnish::detail
