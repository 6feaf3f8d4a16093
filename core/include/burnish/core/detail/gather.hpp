#pragma once

#include <burnish/core/mesh.hpp>

namespace burnish::detail {

/// A mesh whose vertex `i` is `data`'s vertex `sources[i]`, as an unindexed list of triangles.
MeshData gather_vertices(const MeshData& data, std::span<const std::uint32_t> sources);

} // namespace burnish::detail
