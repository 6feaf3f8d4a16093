/// What lies behind a `Worlds`.
#pragma once

#include "scene/overrides.hpp"

#include <burnish/render/worlds.hpp>

namespace burnish {

struct WorldList final : Editable {
    std::shared_ptr<const Scene> scene;
    std::vector<std::shared_ptr<const Node>> nodes;
    std::shared_ptr<const NodeNumbers> numbers;
    int count = 0;

    std::size_t entries() const { return nodes.size() * count; }
};

/// Matrices row by row; or all positions, and then all quaternions. They are in CPU or CUDA memory.
struct WorldPoses {
    bool are_matrices = false;
    std::size_t float_count = 0;
    std::vector<float> on_cpu{};
    std::shared_ptr<std::byte> on_gpu{};
    int device = 0;
    bool flattens = false; ///< Whether any matrix in CPU memory has no inverse, and is not 0.

    /// Copies the poses to CPU memory, from wherever they are.
    std::vector<float> to_cpu() const;
};

/// An array that is absent is not set.
struct WorldValues {
    std::shared_ptr<const WorldPoses> poses;
    SharedArray<glm::vec4> colors;
    SharedArray<float> visible;
    SharedArray<float> sky_rotations;
    SharedArray<float> sky_intensities;
    bool is_translucent = false; ///< Whether any alpha is below 1, which makes its surfaces blend.
};

/// The scale that a node keeps when it is given a position and a rotation in the world.
glm::vec3 kept_scale(const Node& node, const glm::mat4& world);

} // namespace burnish
