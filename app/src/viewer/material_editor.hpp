#pragma once

#include <burnish/core/node.hpp>

#include <map>

namespace burnish::viewer {

/// The panel's section for one node's material and maps.
class MaterialEditor {
public:
    /// Returns whether the material was edited.
    bool draw(const Node& node);

private:
    void draw_maps(const RenderState& state);

    std::map<std::shared_ptr<const TextureImage>, Image> thumbnails_; ///< Of the maps that were drawn last.
};

} // namespace burnish::viewer
