#pragma once
/// From a node and a picture's options to frames.

#include <burnish/app/picture.hpp>

namespace burnish {

struct Picture {
    Frame frame;
    std::vector<std::shared_ptr<Camera>> cameras; ///< One for each view.
    float fps;
};

/// The scene's surroundings, or the defaults for another kind of node, overridden by the options. The
/// environment is a copy.
Surroundings surroundings_for(const Node& node, const PictureOptions& options);

/// The root and all below it, breadth first.
std::vector<const Node*> nodes_of(const Node& root);

/// That of the options, which a ground raises from good to the best.
Quality quality_for(const PictureOptions& options);

/// The lights that the models at or below `root` brought from their files, and that cast no shadow. glTF has
/// no such flag, and at the best quality they should cast one.
std::vector<std::shared_ptr<Light>> shadowless_file_lights(const Node& root);
void set_cast_shadows(const std::vector<std::shared_ptr<Light>>& lights, bool cast_shadows);

/// The options may turn the lights of files off, or at the best quality make them cast shadows.
bool changes_file_lights(const Node& root, const PictureOptions& options);
void change_file_lights(Node& root, const PictureOptions& options);

/// The options' animation and variant, and their changes to lights, are applied to `model`. It is
/// null if the node may not be changed.
Picture take_picture(Renderer& renderer, const Node& node, Model* model, const PictureOptions& options);

} // namespace burnish
