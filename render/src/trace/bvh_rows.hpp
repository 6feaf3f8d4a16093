/// BVHs in the rows that shaders/trace/bvh.glsl reads.
#pragma once

#include "trace/bvh_builder.hpp"

#include <burnish/core/mesh.hpp>
#include <burnish/shading/detail/row_structs.hpp>

#include <functional>

namespace burnish {

inline detail::Row point_row(const glm::vec3& point, std::int64_t number = 0) {
    return {std::bit_cast<glm::uvec3>(point), static_cast<std::uint32_t>(number)};
}

/// A box that no ray reaches.
inline constexpr Bounds nowhere{glm::vec3(3e38f), glm::vec3(3e38f)};

/// The rows of a tree's nodes. `leaf_number` gives what a leaf's reference is the complement of.
std::vector<detail::Row> node_rows(const Bvh& bvh,
                                   const std::function<std::uint32_t(const Bvh::Node&)>& leaf_number);

/// A mesh's tree, and then its triangles.
struct MeshBvh {
    Bounds box;
    std::vector<detail::Row> rows;
};

MeshBvh make_mesh_bvh(const MeshData& mesh);

} // namespace burnish
