#pragma once
/// From a picture's options to the sizes of its points and lines, and its edges.

#include <burnish/app/picture.hpp>
#include <burnish/core/surface_attribs.hpp>

namespace burnish {

/// Whether the options ask for any, or the node is a model of points alone that has no size yet.
bool needs_render_mode(const Node& node, const PictureOptions& options);

/// The node's own, with what the options give. A model of points gets the size that suits this view.
RenderMode render_mode_for(const Node& node, const Camera& camera, Size size, const PictureOptions& options);

/// Sets that on the node, for the picture's first view, if it needs one.
void apply_render_mode(Node& node, const PictureOptions& options);

} // namespace burnish
