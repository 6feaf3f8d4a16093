#pragma once
/// From a node and a picture's options to cameras and frames.

#include <burnish/app/picture.hpp>

namespace burnish {

struct Picture {
    Frame frame;
    std::vector<std::shared_ptr<Camera>> cameras; ///< One for each view.
    float fps;
};

/// The scene's surroundings, or the defaults for another kind of node, overridden by the options.
Surroundings surroundings_for(const Node& node, const PictureOptions& options);

/// The camera of a still, for the node as it is now.
std::shared_ptr<Camera> make_camera(const Node& node, const Viewpoint& viewpoint, std::optional<Size> size);

/// The options' animation and variant are applied to `model`, which is null for another kind of node.
Picture take_picture(Renderer& renderer, const Node& node, Model* model, const PictureOptions& options);

} // namespace burnish
