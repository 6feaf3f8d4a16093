#pragma once

#include "scene/flat_scene.hpp"

#include <burnish/core/posing.hpp>

namespace burnish {

/// What a node is read as having, in place of its own values. This is how a world is drawn without a write to
/// its scene.
struct NodeOverride {
    std::optional<glm::mat4> world{};
    std::optional<glm::vec4> color{}; ///< Its colour scale, or what multiplies a light's colour.
    std::optional<bool> visible{};

    bool operator==(const NodeOverride&) const = default;
};

using NodeNumbers = std::unordered_map<const Node*, Leader>;

struct Overrides {
    /// Each listed node's index. It is fixed for an extractor's life.
    std::shared_ptr<const NodeNumbers> numbers{};
    std::vector<NodeOverride> nodes{};

    Leader number_of(const Node& node) const {
        if (!numbers) {
            return no_leader;
        }
        const auto found = numbers->find(&node);
        return found == numbers->end() ? no_leader : found->second;
    }

    /// The index of the nearest listed node at or above `node`, which may be null.
    Leader leader_of(const Node* node) const {
        for (; node; node = node->parent_link()) {
            if (const Leader number = number_of(*node); number != no_leader) {
                return number;
            }
        }
        return no_leader;
    }

    WorldMatrices world_matrices(const glm::dvec3& origin = glm::dvec3(0)) const {
        WorldMatrices worlds(origin);
        if (!numbers) {
            return worlds;
        }
        for (const auto& [node, number] : *numbers) {
            if (const std::optional<glm::mat4>& world = nodes[number].world) {
                worlds.set(*node, *world);
            }
        }
        return worlds;
    }
};

} // namespace burnish
