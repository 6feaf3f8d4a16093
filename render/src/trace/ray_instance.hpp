#pragma once

#include <burnish/core/mesh.hpp>

#include <array>

namespace burnish {

/// A mesh in the place where rays meet it.
struct RayInstance {
    std::shared_ptr<const MeshData> mesh; ///< A list of triangles, with or without indices.
    glm::mat4 matrix;                     ///< To the world less the anchor. It has an inverse.
    std::uint32_t flags;                  ///< Bits of `instance_flag`.
    std::uint32_t bin;
    std::uint32_t row; ///< The first row of its `NodeRecord`, or `posed`.
    Bounds box;        ///< The mesh's bounds, before `matrix`.

    /// The `row` of a mesh whose positions are transformed already.
    static constexpr std::uint32_t posed = ~0U;

    bool operator==(const RayInstance& other) const {
        return mesh == other.mesh && matrix == other.matrix && flags == other.flags && bin == other.bin &&
               row == other.row;
    }
};

inline std::array<glm::vec3, 3> corners_of(const MeshData& mesh, std::size_t triangle) {
    const auto corner = [&](std::size_t i) {
        return mesh.positions[mesh.indices ? mesh.indices[3 * triangle + i] : 3 * triangle + i];
    };
    return {corner(0), corner(1), corner(2)};
}

/// A triangle's vertex numbers, for finding the neighbours that are shaded as one smooth surface with it. A
/// mesh without normals is flat shaded, so its triangles share none.
inline glm::uvec3 smooth_vertices_of(const MeshData& mesh, std::size_t triangle) {
    const std::size_t first = 3 * triangle;
    return mesh.indices && mesh.normals
               ? glm::uvec3(mesh.indices[first], mesh.indices[first + 1], mesh.indices[first + 2])
               : glm::uvec3(first, first + 1, first + 2);
}

} // namespace burnish
