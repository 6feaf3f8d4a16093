#include "trace/bvh_rows.hpp"

#include "trace/ray_instance.hpp"

namespace burnish {

using detail::Row;

std::vector<Row> node_rows(const Bvh& bvh,
                           const std::function<std::uint32_t(const Bvh::Node&)>& leaf_number) {
    // The builder makes children in pairs, so each pair stands for its parent.
    const auto reference = [&](const Bvh::Node& node) {
        return node.left == 0 ? ~std::int64_t{leaf_number(node)} : std::int64_t{2} * (node.left - 1);
    };
    std::vector<Row> rows;
    const auto add_pair = [&](const Bvh::Node& first, const Bvh::Node& second) {
        rows.insert(rows.end(),
                    {point_row(first.box.min, reference(first)), point_row(second.box.min, reference(second)),
                     point_row(first.box.max), point_row(second.box.max)});
    };
    if (bvh.nodes.size() == 1) {
        add_pair(bvh.nodes[0], {nowhere, 0, 0});
    }
    for (std::size_t left = 1; left < bvh.nodes.size(); left += 2) {
        add_pair(bvh.nodes[left], bvh.nodes[left + 1]);
    }
    return rows;
}

MeshBvh make_mesh_bvh(const MeshData& mesh) {
    std::vector<Bounds> boxes(mesh.triangle_count());
    for (std::size_t triangle = 0; triangle < boxes.size(); ++triangle) {
        boxes[triangle] = Bounds::of(corners_of(mesh, triangle));
    }
    const Bvh bvh = build_bvh(boxes, 3);
    const auto first_triangle =
        static_cast<std::uint32_t>(2 * std::max<std::size_t>(bvh.nodes.size() - 1, 2));
    std::vector<Row> rows =
        node_rows(bvh, [&](const Bvh::Node& leaf) { return first_triangle + 3 * leaf.first; });
    for (const std::uint32_t triangle : bvh.order) {
        const auto [a, b, c] = corners_of(mesh, triangle);
        const glm::uvec3 vertices = smooth_vertices_of(mesh, triangle) & 0x1FFFFFU; // 21 bits each.
        rows.insert(rows.end(), {point_row(a, triangle), point_row(b, vertices.x | vertices.y << 21U),
                                 point_row(c, vertices.y >> 11U | vertices.z << 10U)});
    }
    for (const Bvh::Node& node : bvh.nodes) {
        if (node.left == 0) {
            rows[first_triangle + 3 * (node.first + node.count) - 1].w |= 1U << 31U;
        }
    }
    return {bvh.nodes[0].box, std::move(rows)};
}

} // namespace burnish
