/// Where vertices are after morphing, skinning and the node's transform. The vertex shader does the same
/// for drawing; these serve bounds, framing and culling.
#pragma once

#include <burnish/core/node.hpp>
#include <burnish/core/skin.hpp>

#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

namespace burnish {

/// World matrices of many nodes, visiting each ancestor once. It must not outlast an edit.
class WorldMatrices {
public:
    WorldMatrices() = default;
    /// Those that it gives are relative to `origin`.
    explicit WorldMatrices(const glm::dvec3& origin) : origin_(origin) {}

    const glm::mat4& of(const Node& node);
    /// Takes this as the node's from now on. It must come before any look-up below that node.
    void set(const Node& node, const glm::mat4& world);

private:
    struct Known {
        glm::dmat4x3 precise;
        glm::mat4 relative;
    };

    glm::dvec3 origin_{0};
    std::unordered_map<const Node*, Known> known_;
};

/// Whether the node has a skin and a mesh with joints.
bool is_skinned(const Node& node);

/// For each joint, the matrix from the mesh's space to the world.
std::vector<glm::mat4> joint_matrices(const Skin& skin, WorldMatrices& worlds);

/// A box in the world that holds every posed vertex, though not tightly. `joints` is empty without a skin.
Bounds posed_bounds(const MeshBounds& mesh, std::span<const float> morph_weights,
                    std::span<const glm::mat4> joints, const glm::mat4& world);

/// Calls `visit` for each visible mesh of a subtree, with the world positions of the vertices that it draws.
void visit_world_positions(const Node& root, const std::function<void(std::span<const glm::vec3>)>& visit);

} // namespace burnish
