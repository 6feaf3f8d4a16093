#pragma once

#include "decode/decode.hpp"
#include "model/contents.hpp"

namespace burnish::gltf {

/// Identifies the scene nodes that were built from one glTF element, as the target of an animation channel.
/// With `morphs`, they are the mesh leaves whose morph weights the element sets.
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

/// Fills in the contents' clips and groups. Channels that drive nothing in the graph are left out, and so,
/// with a warning, are animations with flawed keys.
void build_clips(const Document& document, const Groups& groups, Accessors& accessors, Contents& contents,
                 Warnings& warnings);

} // namespace burnish::gltf
