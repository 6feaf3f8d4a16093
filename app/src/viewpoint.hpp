#pragma once
/// From a picture's options to its camera.

#include <burnish/app/picture.hpp>

namespace burnish {

/// The camera of a still, for the node as it is now.
std::shared_ptr<Camera> make_camera(const Node& node, const Viewpoint& viewpoint, std::optional<Size> size);

} // namespace burnish
