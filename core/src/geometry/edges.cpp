#include <burnish/core/detail/edges.hpp>

#include "geometry/vertices.hpp"

#include <glm/trigonometric.hpp>

namespace burnish {
namespace {

struct HalfEdge {
    std::pair<std::uint32_t, std::uint32_t> ends; ///< Welded, with the lower first.
    std::uint32_t corner;                         ///< Of the triangle list, at which it starts.
};

std::uint32_t corner_after(std::uint32_t corner, std::uint32_t steps) {
    return corner / 3 * 3 + (corner + steps) % 3;
}

/// Those of one edge lie together. Vertices are welded, so that a seam of UVs or normals is no boundary.
std::vector<HalfEdge> sorted_half_edges(const MeshData& mesh, std::span<const std::uint32_t> corners) {
    const std::vector<std::uint32_t> welded =
        weld_positions(mesh.positions, Bounds::of(mesh.positions.span()));
    std::vector<HalfEdge> halves;
    halves.reserve(corners.size());
    for (std::uint32_t corner = 0; corner < corners.size(); ++corner) {
        const auto vertex = [&](std::uint32_t steps) { return welded[corners[corner_after(corner, steps)]]; };
        const std::array vertices{vertex(0), vertex(1), vertex(2)};
        if (vertices[0] != vertices[1] && vertices[1] != vertices[2] && vertices[2] != vertices[0]) {
            halves.push_back({std::minmax(vertices[0], vertices[1]), corner});
        }
    }
    std::ranges::stable_sort(halves, {}, &HalfEdge::ends);
    return halves;
}

/// It goes by where the two faces lie, and so does not depend on their winding.
float degrees_of_turn(const MeshData& mesh, const std::array<std::uint32_t, 4>& edge) {
    const glm::dvec3 start = mesh.positions[edge[1]];
    const auto from_start = [&](int i) { return glm::dvec3(mesh.positions[edge.at(i)]) - start; };
    return glm::degrees(
        angle_between(glm::cross(from_start(2), from_start(0)), glm::cross(from_start(3), from_start(2))));
}

} // namespace

MeshData detail::edges_of(const MeshData& mesh, float crease_degrees) {
    const std::vector<std::uint32_t> corners = mesh.triangle_list();
    const std::vector<HalfEdge> halves = sorted_half_edges(mesh, corners);
    std::vector<std::uint32_t> indices;
    for (auto first = halves.begin(); first != halves.end();) {
        const auto end =
            std::find_if(first, halves.end(), [&](const HalfEdge& half) { return half.ends != first->ends; });
        const std::array edge{corners[corner_after(first->corner, 2)], corners[first->corner],
                              corners[corner_after(first->corner, 1)],
                              corners[corner_after(std::prev(end)->corner, 2)]};
        if (crease_degrees == 0 || end - first != 2 || degrees_of_turn(mesh, edge) > crease_degrees + 1e-3f) {
            indices.insert(indices.end(), edge.begin(), edge.end());
        }
        first = end;
    }
    MeshData edges = mesh;
    edges.indices = std::move(indices);
    edges.mode = PrimitiveMode::LINES;
    return edges;
}

} // namespace burnish
