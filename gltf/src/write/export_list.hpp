#pragma once

#include "model/contents.hpp"

#include <unordered_map>

namespace burnish::gltf {

/// A subtree as a flat list, with the leaves that the loader made folded back into their glTF nodes.
struct ExportList {
    struct Item {
        const Node* node = nullptr;
        RenderState inherited{};
        const Contents* model = nullptr; ///< With `part`, if the loader made the node for a primitive.
        const Part* part = nullptr;
    };

    /// One glTF node.
    struct Entry {
        const Node* node = nullptr;
        std::optional<Index> parent{};
        std::vector<Item> primitives{};
        const Camera* camera = nullptr;
        const Light* light = nullptr;
    };

    explicit ExportList(const Node& root);

    std::vector<Entry> entries; ///< Parents first.
    std::unordered_map<const Node*, Index> entry_of;
    std::vector<const Contents*> models; ///< Those above the root, and those below.
};

} // namespace burnish::gltf
