#pragma once
/// From a picture's options to its camera.

#include <burnish/app/picture.hpp>

namespace burnish {

/// That of the options, or the one that their camera gives.
Size picture_size(const Node& node, const PictureOptions& options);

/// The camera of a still, for the node as it is now.
std::shared_ptr<Camera> make_camera(const Node& node, const Viewpoint& viewpoint, std::optional<Size> size);

} // namespace burnish
