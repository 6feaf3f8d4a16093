#pragma once

#include <burnish/core/bounds.hpp>

#include <cstdint>
#include <vector>

namespace burnish {

/// A binary tree over boxes. The root is node 0, and children come after their parent.
struct Bvh {
    struct Node {
        Bounds box;
        std::uint32_t first; ///< Its boxes are `order[first]` and on.
        std::uint32_t count;
        std::uint32_t left = 0; ///< 0 for a leaf. The right child follows it.
    };

    std::vector<Node> nodes;
    std::vector<std::uint32_t> order;
};

/// Builds a binned SAH tree (Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies", 2007), no
/// deeper than `detail::max_bvh_depth`. There must be a box, and none may be empty.
Bvh build_bvh(std::span<const Bounds> boxes, std::uint32_t max_leaf_size);

} // namespace burnish
