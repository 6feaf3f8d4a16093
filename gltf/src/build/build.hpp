#pragma once

#include "decode/decode.hpp"
#include "model/contents.hpp"

namespace burnish::gltf {

/// The nodes that stand for the elements of a file. The key's flag picks the leaves whose morph weights an
/// element sets.
struct GroupKey {
    Collection collection;
    Index index;
    bool morphs = false;

    auto operator<=>(const GroupKey&) const = default;
};
using Groups = std::map<GroupKey, std::vector<std::weak_ptr<Node>>>;

struct Graph {
    std::vector<std::shared_ptr<Node>> roots;
    Groups groups;
};

/// Makes the nodes, and fills in the contents' looks, parts, cameras and lights.
Graph build_graph(const Document& document, const Selection& selection, const Decoded& decoded,
                  Accessors& accessors, bool with_lights, Contents& contents);

/// Fills in the contents' clips and groups. Channels that drive nothing in the graph are left out.
void build_clips(const Document& document, const Groups& groups, Accessors& accessors, Contents& contents);

} // namespace burnish::gltf
