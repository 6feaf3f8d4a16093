#include "trace/light_tree.hpp"

#include "trace/bvh_builder.hpp"

#include <burnish/shading/detail/ray_records.hpp>

#include <glm/geometric.hpp>

namespace burnish {
namespace {

using detail::EmitterClusterRecord;
using detail::EmitterRecord;

constexpr std::size_t light_node_rows = 2 * detail::row_count_of<EmitterClusterRecord> + 1;

/// Nits times area, summed over the sides that emit.
struct Power {
    glm::dvec3 directed{0}; ///< The sum of each emitting side's power times its normal.
    double total = 0;
};

Power power_of(const EmissiveTriangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    const glm::dvec3 front = glm::cross(glm::dvec3(b - a), glm::dvec3(c - a)) *
                             (double{triangle.nits.x} + triangle.nits.y + triangle.nits.z) / 6.0;
    const double forward = (triangle.flags & detail::instance_flag::culls_front) != 0 ? 0 : 1;
    const double backward = (triangle.flags & detail::instance_flag::culls_back) != 0 ? 0 : 1;
    return {front * (forward - backward), glm::length(front) * (forward + backward)};
}

/// A surface that faces every way sends a quarter of its power's worth each way. A little is always left
/// undirected, in case rounding has hidden a triangle that faces elsewhere.
EmitterClusterRecord cluster_of(const Bounds& box, const Power& power) {
    const double undirected =
        std::max(0.25 * (power.total - glm::length(power.directed)), 0.002 * power.total);
    return {box.center(), glm::length(box.half_size()), power.directed, static_cast<float>(undirected)};
}

} // namespace

std::vector<detail::Row> make_light_tree(std::span<const EmissiveTriangle> triangles) {
    std::vector<Bounds> boxes(triangles.size());
    std::ranges::transform(triangles, boxes.begin(),
                           [](const EmissiveTriangle& triangle) { return Bounds::of(triangle.corners); });
    Bvh bvh = build_bvh(boxes, 1);
    std::vector<Power> powers(bvh.nodes.size());
    for (std::size_t i = bvh.nodes.size(); i-- > 0;) {
        const Bvh::Node& node = bvh.nodes[i];
        powers[i] = node.left == 0 ? power_of(triangles[bvh.order[node.first]])
                                   : Power{powers[node.left].directed + powers[node.left + 1].directed,
                                           powers[node.left].total + powers[node.left + 1].total};
    }
    if (triangles.size() == 1) { // The root needs two children, and the second gets no power.
        bvh.nodes.resize(3, bvh.nodes[0]);
        powers = {powers[0], powers[0], {}};
    }

    const std::size_t first_triangle = bvh.nodes.size() / 2 * light_node_rows;
    const std::size_t first_emission =
        first_triangle + triangles.size() * detail::row_count_of<EmitterRecord>;
    const auto reference = [&](const Bvh::Node& node) {
        return node.left == 0 ? ~(first_triangle +
                                  std::size_t{bvh.order[node.first]} * detail::row_count_of<EmitterRecord>)
                              : node.left / 2 * light_node_rows;
    };
    std::vector<detail::Row> rows;
    for (std::size_t left = 1; left < bvh.nodes.size(); left += 2) {
        for (const std::size_t child : {left, left + 1}) {
            std::ranges::copy(detail::rows_of(cluster_of(bvh.nodes[child].box, powers[child])),
                              std::back_inserter(rows));
        }
        rows.emplace_back(reference(bvh.nodes[left]), reference(bvh.nodes[left + 1]), 0, 0);
    }
    for (const auto& [corners, nits, flags, emission_index] : triangles) {
        const EmitterRecord record{corners[0], static_cast<std::uint32_t>(first_emission + emission_index),
                                   corners[1], flags, corners[2]};
        std::ranges::copy(detail::rows_of(record), std::back_inserter(rows));
    }
    return rows;
}

} // namespace burnish
