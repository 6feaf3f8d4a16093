#pragma once
/// From a node and a picture's options to frames.

#include <burnish/app/picture.hpp>

namespace burnish {

/// A still, or one frame of a sequence.
struct DrawnView {
    Frame frame;
    std::shared_ptr<Camera> camera;
    int index;
    float fps;
};

/// The scene's surroundings, or the defaults for another kind of node, overridden by the options. The
/// environment is a copy.
Surroundings surroundings_for(const Node& node, const PictureOptions& options);

/// The root and all below it, breadth first.
std::vector<const Node*> nodes_of(const Node& root);

/// The lights that the models at or below `root` brought from their files, and that cast no shadow. glTF has
/// no such flag, and at the best quality or on a ground they should cast one.
std::vector<std::shared_ptr<Light>> shadowless_file_lights(const Node& root);
void set_cast_shadows(const std::vector<std::shared_ptr<Light>>& lights, bool cast_shadows);

/// The options may turn the lights of files off, or make them cast shadows: at the best quality, and on
/// a ground.
bool changes_file_lights(const Node& root, const PictureOptions& options);
void change_file_lights(Node& root, const PictureOptions& options);

/// The options of each picture: these, or with `all_variants` a copy for each of the model's.
std::vector<PictureOptions> for_each_variant(const Model* model, const PictureOptions& options);

/// Passes each view to `take` as soon as it is drawn. The options' animation and variant, and their changes
/// to lights, are applied to `model`. It is null if the node may not be changed.
void draw_views(Renderer& renderer, const Node& node, Model* model, const PictureOptions& options,
                const std::function<void(const DrawnView&)>& take);
/// As `draw_views`, with the frames of a sequence, and all variants, in one batch.
Frame take_picture(Renderer& renderer, const Node& node, Model* model, const PictureOptions& options);

} // namespace burnish
