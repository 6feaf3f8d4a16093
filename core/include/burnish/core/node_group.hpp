#pragma once

#include <burnish/core/node.hpp>

#include <memory>
#include <span>
#include <vector>

namespace burnish {

/// Reads and writes the local transforms of many nodes in one call. It keeps them alive, and is no part
/// of the graph. A setter that throws has moved none of them.
class NodeGroup {
public:
    explicit NodeGroup(std::vector<std::shared_ptr<Node>> nodes);

    const std::vector<std::shared_ptr<Node>>& get_nodes() const { return nodes_; }

    std::vector<glm::vec3> get_positions() const;
    NodeGroup& set_positions(std::span<const glm::vec3> positions);
    std::vector<glm::mat4> get_matrices() const;
    NodeGroup& set_matrices(std::span<const glm::mat4> matrices);

private:
    void require_one_each(std::string_view name, std::size_t count) const;

    std::vector<std::shared_ptr<Node>> nodes_;
};

} // namespace burnish
