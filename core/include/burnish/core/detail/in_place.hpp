#pragma once

#include <burnish/core/detail/precise.hpp>

namespace burnish::detail {

/// A parentless clone, with the node's world transform and inherited state baked in.
inline std::shared_ptr<Node> clone_in_place(const Node& node) {
    std::shared_ptr<Node> copy = node.clone();
    place_like(*copy, node);
    copy->set_state(node.get_net_state()).clear_override();
    return copy;
}

} // namespace burnish::detail
