#include "worlds/world_overrides.hpp"

#include <burnish/core/detail/require.hpp>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace burnish {

Overrides neutral_overrides(const WorldList& list, const WorldValues& values) {
    const NodeOverride neutral{values.poses ? std::optional(glm::mat4(1)) : std::nullopt,
                               values.colors ? std::optional(glm::vec4(1)) : std::nullopt,
                               values.visible ? std::optional(true) : std::nullopt};
    return {list.numbers, std::vector(list.nodes.size(), neutral)};
}

WorldOverrides::WorldOverrides(const WorldList& list, const WorldValues& values)
    : list_(list), values_(values), poses_(values.poses ? values.poses->to_cpu() : std::vector<float>()) {
    WorldMatrices worlds;
    for (const std::shared_ptr<const Node>& node : list.nodes) {
        scales_.push_back(kept_scale(*node, worlds.of(*node)));
    }
}

glm::mat4 WorldOverrides::matrix_of(std::size_t entry) const {
    if (values_.poses->are_matrices) {
        return {glm::transpose(glm::make_mat3x4(&poses_[16 * entry]))};
    }
    const glm::vec4 q = glm::normalize(glm::make_vec4(&poses_[3 * list_.entries() + 4 * entry]));
    return glm::translate(glm::mat4(1), glm::make_vec3(&poses_[3 * entry])) *
           glm::scale(glm::mat4_cast(glm::quat(q.w, q.x, q.y, q.z)), scales_[entry % scales_.size()]);
}

Overrides WorldOverrides::of(int world) const {
    Overrides overrides{list_.numbers, std::vector<NodeOverride>(list_.nodes.size())};
    std::size_t entry = list_.nodes.size() * world;
    for (NodeOverride& node : overrides.nodes) {
        node.color = values_.colors ? std::optional(values_.colors[entry]) : std::nullopt;
        node.visible = values_.visible ? std::optional(values_.visible[entry] != 0) : std::nullopt;
        if (values_.poses) {
            const glm::mat4 matrix = matrix_of(entry);
            // As in pose_worlds.comp, a node without a valid pose is hidden, and a camera on it sees no
            // surface.
            const bool is_valid =
                std::ranges::all_of(detail::floats_of(matrix), [](float x) { return std::abs(x) < 1e18f; });
            node.world = is_valid ? matrix : glm::translate(glm::mat4(1), {0, 0, -1e17f});
            node.visible = is_valid ? node.visible : false;
        }
        ++entry;
    }
    return overrides;
}

} // namespace burnish
