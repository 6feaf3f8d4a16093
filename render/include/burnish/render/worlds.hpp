#pragma once

#include <burnish/core/scene.hpp>

#include <memory>
#include <span>
#include <vector>

namespace burnish {

struct WorldList;
struct WorldValues;

/// Packed floats in the memory of an NVIDIA GPU. They are read on CUDA's default stream.
struct CudaFloats {
    const float* data = nullptr;
    std::size_t count = 0;
    int device = 0; ///< CUDA's number for it.
};

/// Copies of a scene that differ only in some of its nodes, for `Renderer::render_worlds`. What lies below a
/// listed node follows it. What is not set is as in the scene, which stays live and is never written to.
///
/// Each setter copies its values, which go world by world, and within a world in the order of the nodes. It
/// throws `std::invalid_argument` for a wrong length or value, and has then changed nothing.
class Worlds {
public:
    /// Each node is listed once, and lies in the scene unless it is a camera.
    Worlds(std::shared_ptr<const Scene> scene, std::vector<std::shared_ptr<const Node>> nodes, int count = 1);

    const std::shared_ptr<const Scene>& get_scene() const;
    const std::vector<std::shared_ptr<const Node>>& get_nodes() const;
    int get_count() const;

    /// The later of these two calls counts. With poses, each node keeps the scale that it has in the world.
    Worlds& set_world_matrices(std::span<const glm::mat4> matrices);
    Worlds& set_world_poses(std::span<const glm::vec3> positions, std::span<const glm::quat> rotations);
    /// The same with no trip through the host, so a pose that is not finite hides its node. Each matrix goes
    /// row by row, and each quaternion is x, y, z, w.
    Worlds& set_world_matrices(const CudaFloats& matrices);
    Worlds& set_world_poses(const CudaFloats& positions, const CudaFloats& rotations);

    /// Each takes the place of its node's `ColorScaleAttrib`. On a light it multiplies the colour.
    Worlds& set_color_scales(std::span<const glm::vec4> colors);
    /// 0 hides a node and all below it.
    Worlds& set_visible(std::span<const std::uint8_t> flags);
    /// One for each world, in place of the environment's own: degrees, and gains. An empty list changes
    /// nothing.
    Worlds& set_environments(std::span<const float> rotations, std::span<const float> intensities = {});

    // For renderers. Both are immutable.
    const std::shared_ptr<const WorldList>& list() const { return list_; }
    const std::shared_ptr<const WorldValues>& values() const { return values_; }

private:
    template <class Edit> Worlds& edit(Edit edit);

    std::shared_ptr<const WorldList> list_;
    std::shared_ptr<const WorldValues> values_;
};

} // namespace burnish
