#include <burnish/core/detail/require.hpp>
#include <burnish/core/mesh.hpp>

#include "geometry/vertices.hpp"

namespace burnish {
namespace {

constexpr glm::vec3 any_normal{0, 1, 0}; // For vertices that belong to no face with an area.

glm::vec3 face_normal(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c,
                      const glm::vec3& fallback) {
    return normalize_or(glm::cross(b - a, c - a), fallback);
}

/// Tangents, and morphed normals and tangents, were relative to the old normals.
MeshData replace_normals(MeshData data, std::vector<glm::vec3> normals) {
    data.normals = std::move(normals);
    data.tangents = {};
    for (MorphTarget& target : data.morph_targets) {
        target = {.positions = target.positions};
    }
    return data;
}

} // namespace

std::shared_ptr<Mesh> Mesh::with_flat_normals() const {
    detail::require(data_->has_faces(), "only a mesh of triangles can be given normals");
    MeshData flat = detail::gather_vertices(*data_, data_->triangle_list());
    std::vector<glm::vec3> normals;
    normals.reserve(flat.positions.size());
    for (std::size_t i = 0; i < flat.positions.size(); i += 3) {
        normals.insert(
            normals.end(), 3,
            face_normal(flat.positions[i], flat.positions[i + 1], flat.positions[i + 2], any_normal));
    }
    return derive(replace_normals(std::move(flat), std::move(normals)));
}

// Each face counts by its angle at the vertex, so the result does not depend on how quads were split
// (Thürmer and Wüthrich, "Computing Vertex Normals from Polygonal Facets", 1998).
std::shared_ptr<Mesh> Mesh::with_smooth_normals() const {
    detail::require(data_->has_faces(), "only a mesh of triangles can be given normals");
    const SharedArray<glm::vec3>& positions = data_->positions;
    const std::vector<std::uint32_t> welded = weld_positions(positions, bounds_->rest);
    const std::vector<std::uint32_t> corners = data_->triangle_list();

    std::vector<glm::vec3> sums(positions.size(), glm::vec3(0));
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        const auto around = [&](std::size_t step) {
            return welded[corners[corner / 3 * 3 + (corner + step) % 3]];
        };
        const glm::dvec3 here = positions[around(0)];
        const glm::dvec3 next = positions[around(1)];
        const glm::dvec3 last = positions[around(2)];
        sums[around(0)] +=
            face_normal(here, next, last, glm::vec3(0)) * angle_between(next - here, last - here);
    }
    std::vector<glm::vec3> normals(positions.size());
    std::ranges::transform(welded, normals.begin(),
                           [&](std::uint32_t vertex) { return normalize_or(sums[vertex], any_normal); });
    return derive(replace_normals(*data_, std::move(normals)));
}

} // namespace burnish
