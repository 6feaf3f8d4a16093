#pragma once

#include <burnish/core/mesh.hpp>

#include <array>

namespace burnish {

/// A mesh in the place where rays meet it.
struct RayInstance {
    std::shared_ptr<const MeshData> mesh; ///< A list of triangles, with or without indices.
    glm::mat4 matrix;                     ///< To the world less the anchor. It has an inverse.
    std::uint32_t flags;                  ///< Of `instance_flag`.
    std::uint32_t bin;
    std::uint32_t row; ///< Of its `NodeRecord`, or `posed`.
    Bounds box;        ///< Of the mesh.

    static constexpr std::uint32_t posed = ~0U; ///< Then the mesh has the matrix in it.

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

/// Numbers that two triangles share where they are shaded as one smooth surface. Without normals they never
/// are.
inline glm::uvec3 smooth_vertices_of(const MeshData& mesh, std::size_t triangle) {
    const std::size_t first = 3 * triangle;
    return mesh.indices && mesh.normals
               ? glm::uvec3(mesh.indices[first], mesh.indices[first + 1], mesh.indices[first + 2])
               : glm::uvec3(first, first + 1, first + 2);
}

} // namespace burnish
