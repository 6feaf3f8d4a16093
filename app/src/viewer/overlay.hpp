#pragma once
/// The overlay is an RGBA image that the window lays over the picture, so that no saved picture holds it.

#include <burnish/core/image.hpp>

namespace burnish::viewer {

/// A clear overlay.
Image make_overlay(Size size);

/// Draws a line `width` pixels wide just outside all that `depth` shows, and leaves the inside as it is.
void draw_outline(Image& overlay, const Image& depth, float width);

} // namespace burnish::viewer
