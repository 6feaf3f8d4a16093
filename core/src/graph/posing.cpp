#include <burnish/core/posing.hpp>

#include "graph/joints.hpp"

#include <burnish/core/detail/precise.hpp>

#include <algorithm>

namespace burnish {

const glm::mat4& WorldMatrices::of(const Node& node) {
    std::vector<const Node*> unknown;
    const Node* above = &node;
    for (; above && !known_.contains(above); above = above->parent_link()) {
        unknown.push_back(above);
    }
    detail::Affine world = above ? known_[above].precise : detail::Affine(1);
    for (; !unknown.empty(); unknown.pop_back()) {
        world = detail::compose(world, *unknown.back());
        known_[unknown.back()] = {world, detail::relative_to(origin_, world)};
    }
    return known_[&node].relative;
}

void WorldMatrices::set(const Node& node, const glm::mat4& world) {
    const detail::Affine precise{glm::dmat4(world)};
    known_[&node] = {precise, detail::relative_to(origin_, precise)};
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

} // namespace burnish
