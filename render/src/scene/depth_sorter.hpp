#pragma once

#include "scene/flat_scene.hpp"

namespace burnish {

/// Sorts drawables by their centres along a direction. It keeps its memory for the next frame.
class DepthSorter {
public:
    /// The indices must rise, and ties keep that order.
    void sort(std::span<std::uint32_t> indices, const FlatScene& scene, const glm::vec3& direction);

private:
    void sort_keys();

    std::vector<std::uint64_t> keys_; ///< The distance, and below it the index.
    std::vector<std::uint64_t> scratch_;
};

} // namespace burnish
