#pragma once
/// The overlay is an RGBA image that the window lays over the picture, so that no saved picture holds it.

#include <burnish/core/camera.hpp>

#include <array>

namespace burnish::viewer {

/// Squares on a level plane, which line up with the world's origin and fade out around a subject.
struct Grid {
    glm::dvec3 middle{0};
    double radius = 1; ///< Of the subject.
    double cell = 1;   ///< A power of ten, in metres.

    /// It lies at the bottom of the node's bounds, or at the origin if the node has no extent.
    static Grid under(const Node& node);
    bool operator==(const Grid&) const = default;
};

/// A clear overlay.
Image make_overlay(Size size);

/// Draws the grid where the scene's `depth` does not hide it. The lens must be a pinhole.
void draw_grid(Image& overlay, const Image& depth, const Grid& grid, const Camera& camera, float width);

/// Draws a line `width` pixels wide just outside all that `depth` shows, and leaves the inside as it is.
void draw_outline(Image& overlay, const Image& depth, float width);

/// For X, Y and Z, in sRGB.
inline constexpr std::array axis_colors{glm::vec3(0.95f, 0.3f, 0.3f), glm::vec3(0.4f, 0.8f, 0.2f),
                                        glm::vec3(0.3f, 0.55f, 1)};

} // namespace burnish::viewer
