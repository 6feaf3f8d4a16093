#include <burnish/core/posing.hpp>

#include <algorithm>
#include <numeric>

namespace burnish {
namespace {

/// Primitives often share one array of positions and each draw a part of it.
std::vector<std::uint32_t> drawn_vertices(const MeshData& data) {
    std::vector<bool> used(data.positions.size(), !data.indices);
    for (const std::uint32_t index : data.indices) {
        used[index] = true;
    }
    std::vector<std::uint32_t> vertices;
    for (std::uint32_t vertex = 0; vertex < used.size(); ++vertex) {
        if (used[vertex]) {
            vertices.push_back(vertex);
        }
    }
    return vertices;
}

glm::vec3 morphed_position(const MeshData& data, std::span<const float> weights, std::uint32_t vertex) {
    glm::vec3 position = data.positions[vertex];
    for (std::size_t i = 0; i < std::min(weights.size(), data.morph_targets.size()); ++i) {
        if (const auto& offsets = data.morph_targets[i].positions; offsets && weights[i] != 0) {
            position += offsets[vertex] * weights[i];
        }
    }
    return position;
}

glm::mat4 joint_or_rest(std::span<const glm::mat4> joints, std::size_t index) {
    return index < joints.size() ? joints[index] : glm::mat4(1);
}

glm::vec3 skinned_position(const MeshData& data, std::span<const glm::mat4> joints, std::uint32_t vertex,
                           const glm::vec4& rest) {
    glm::vec4 sum(0);
    for (const JointSet& set : data.joint_sets) {
        for (int i = 0; i < 4; ++i) {
            sum += joint_or_rest(joints, set.joints[vertex][i]) * rest * set.weights[vertex][i];
        }
    }
    return sum;
}

} // namespace

const glm::mat4& WorldMatrices::of(const Node& node) {
    std::vector<const Node*> unknown;
    const Node* above = &node;
    for (; above && !known_.contains(above); above = above->parent_link()) {
        unknown.push_back(above);
    }
    glm::mat4 world = above ? known_[above] : glm::mat4(1);
    for (; !unknown.empty(); unknown.pop_back()) {
        known_[unknown.back()] = world = world * unknown.back()->get_matrix();
    }
    return known_[&node];
}

bool is_skinned(const Node& node) {
    return node.get_skin() && !node.get_skin()->joints.empty() && node.get_mesh() &&
           !node.get_mesh()->get_data()->joint_sets.empty();
}

std::vector<glm::mat4> joint_matrices(const Skin& skin, WorldMatrices& worlds) {
    std::vector<glm::mat4> matrices(skin.joints.size(), glm::mat4(1));
    for (std::size_t i = 0; i < matrices.size(); ++i) {
        if (const std::shared_ptr<Node> joint = skin.joints[i].lock()) {
            matrices[i] = worlds.of(*joint) * skin.inverse_bind_matrices[i];
        }
    }
    return matrices;
}

Bounds posed_bounds(const MeshBounds& mesh, std::span<const float> morph_weights,
                    std::span<const glm::mat4> joints, const glm::mat4& world) {
    Bounds offset{glm::vec3(0), glm::vec3(0)};
    for (std::size_t i = 0; i < std::min(morph_weights.size(), mesh.morph_offsets.size()); ++i) {
        if (const Bounds& target = mesh.morph_offsets[i]; !target.empty()) {
            offset.min += glm::min(target.min * morph_weights[i], target.max * morph_weights[i]);
            offset.max += glm::max(target.min * morph_weights[i], target.max * morph_weights[i]);
        }
    }
    const auto morphed = [&](const Bounds& box) {
        return box.empty() ? box : Bounds{box.min + offset.min, box.max + offset.max};
    };
    if (joints.empty()) {
        return morphed(mesh.rest).transformed(world);
    }

    // A skinned vertex is a weighted mean of its places under each joint, so it lies in the box around them
    // all.
    Bounds posed;
    for (std::size_t i = 0; i < mesh.joints.size(); ++i) {
        posed.extend(morphed(mesh.joints[i]).transformed(joint_or_rest(joints, i)));
    }
    return posed;
}

void visit_world_positions(const Node& root, const std::function<void(std::span<const glm::vec3>)>& visit) {
    WorldMatrices worlds;
    std::unordered_map<const MeshData*, std::vector<std::uint32_t>> drawn;
    std::vector<glm::vec3> positions;

    const auto visit_mesh = [&](const Node& node, const glm::mat4& world) {
        const MeshData& data = *node.get_mesh()->get_data();
        const auto [vertices, is_new] = drawn.try_emplace(&data);
        if (is_new) {
            vertices->second = drawn_vertices(data);
        }
        const auto joints =
            is_skinned(node) ? joint_matrices(*node.get_skin(), worlds) : std::vector<glm::mat4>();
        positions.clear();
        for (const std::uint32_t vertex : vertices->second) {
            const glm::vec4 rest(morphed_position(data, node.get_morph_weights(), vertex), 1);
            positions.push_back(joints.empty() ? glm::vec3(world * rest)
                                               : skinned_position(data, joints, vertex, rest));
        }
        visit(positions);
    };
    const glm::mat4 above = root.parent_link() ? worlds.of(*root.parent_link()) : glm::mat4(1);
    traverse(root, above, [&](const Node& node, const glm::mat4& parent_world) -> std::optional<glm::mat4> {
        if (!node.get_visible()) {
            return std::nullopt;
        }
        const glm::mat4 world = parent_world * node.get_matrix();
        if (node.get_mesh()) {
            visit_mesh(node, world);
        }
        return world;
    });
}

} // namespace burnish
