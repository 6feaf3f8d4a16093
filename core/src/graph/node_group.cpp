#include <burnish/core/node_group.hpp>

#include <burnish/core/detail/prefetch.hpp>
#include <burnish/core/detail/require.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace burnish {
namespace {

template <class T>
void set_each(const std::vector<std::shared_ptr<Node>>& nodes, std::span<const T> values,
              Node& (Node::*set)(const T&)) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        detail::prefetch(*nodes[std::min(i + detail::prefetch_distance, nodes.size() - 1)]);
        (*nodes[i].*set)(values[i]);
    }
}

} // namespace

NodeGroup::NodeGroup(std::vector<std::shared_ptr<Node>> nodes) : nodes_(std::move(nodes)) {
    detail::require(std::ranges::find(nodes_, nullptr) == nodes_.end(), "a node of the group is missing");
}

void NodeGroup::require_one_each(std::string_view name, std::size_t count) const {
    if (count != nodes_.size()) {
        throw std::invalid_argument(
            fmt::format("{} has {} entries for {} nodes", name, count, nodes_.size()));
    }
}

std::vector<glm::vec3> NodeGroup::get_positions() const {
    std::vector<glm::vec3> positions(nodes_.size());
    std::ranges::transform(nodes_, positions.begin(), &Node::get_position);
    return positions;
}

NodeGroup& NodeGroup::set_positions(std::span<const glm::vec3> positions) {
    require_one_each("positions", positions.size());
    detail::require_all_within("positions",
                               {reinterpret_cast<const float*>(positions.data()), 3 * positions.size()},
                               -detail::unbounded, detail::unbounded);
    set_each(nodes_, positions, &Node::set_position);
    return *this;
}

std::vector<glm::mat4> NodeGroup::get_matrices() const {
    std::vector<glm::mat4> matrices(nodes_.size());
    std::ranges::transform(nodes_, matrices.begin(), &Node::get_matrix);
    return matrices;
}

NodeGroup& NodeGroup::set_matrices(std::span<const glm::mat4> matrices) {
    require_one_each("matrices", matrices.size());
    for (const glm::mat4& matrix : matrices) {
        detail::require_affine("matrices", matrix);
    }
    set_each(nodes_, matrices, &Node::set_matrix);
    return *this;
}

} // namespace burnish
