#include "viewer/overlay.hpp"

#include <burnish/core/detail/framing.hpp>
#include <burnish/core/detail/parallel.hpp>
#include <burnish/core/detail/precise.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/type_precision.hpp>

#include <algorithm>
#include <vector>

namespace burnish::viewer {
namespace {

/// The "over" operator, on sRGB with straight alpha.
void paint_over(Image& overlay, std::size_t pixel, const glm::vec3& color, float alpha) {
    auto& bytes = reinterpret_cast<glm::u8vec4*>(overlay.bytes().data())[pixel];
    const glm::vec4 below = glm::vec4(bytes) / 255.0f;
    const float sum = alpha + below.a * (1 - alpha);
    bytes = glm::round(255.0f * glm::vec4(glm::mix(glm::vec3(below), color, alpha / sum), sum));
}

/// Each covered pixel that has an empty one beside it.
std::vector<glm::ivec2> silhouette_of(const Image& depth) {
    const std::span<const float> depths = depth.values<float>();
    const auto [width, height] = depth.get_size();
    std::vector<glm::ivec2> pixels;
    for (int i = 0; i < std::ssize(depths); ++i) {
        if (depths[i] == 0) {
            continue;
        }
        const int x = i % width;
        const int y = i / width;
        if ((x > 0 && depths[i - 1] == 0) || (x + 1 < width && depths[i + 1] == 0) ||
            (y > 0 && depths[i - width] == 0) || (y + 1 < height && depths[i + width] == 0)) {
            pixels.emplace_back(x, y);
        }
    }
    return pixels;
}

/// Finds where the rays of a pinhole camera meet a grid's plane.
class GridRays {
public:
    struct Hit {
        glm::dvec2 place; ///< X and Z in the world.
        double depth;     ///< Along the view's axis. It is not positive if the ray misses.
    };

    GridRays(const Grid& grid, const Camera& camera, Size size) : level_(grid.middle.y) {
        const Lens& lens = camera.get_lens();
        const glm::dmat3 axes(glm::mat3(rigid_pose(camera.get_world_matrix())));
        const glm::dmat3 to_window(2.0 / size.width, 0, 0, 0, -2.0 / size.height, 0, 1.0 / size.width - 1,
                                   1 - 1.0 / size.height, 1);
        const glm::dmat3 across =
            glm::dmat3(axes[0], axes[1], glm::dvec3(0)) * glm::inverse(lens.window(size)) * to_window;
        origins_[2] = detail::world_matrix_of(&camera)[3];
        directions_[2] = -axes[2];
        (lens.projection == Projection::PERSPECTIVE ? directions_ : origins_) += across;
    }

    Hit at(int x, int y) const {
        const glm::dvec3 origin = origins_ * glm::dvec3(x, y, 1);
        const glm::dvec3 direction = directions_ * glm::dvec3(x, y, 1);
        const double depth = direction.y == 0 ? 0 : (level_ - origin.y) / direction.y;
        return {{origin.x + depth * direction.x, origin.z + depth * direction.z}, depth};
    }

private:
    double level_;
    // Each maps a pixel's (x, y, 1).
    glm::dmat3 origins_{0};
    glm::dmat3 directions_{0};
};

/// Paints one pixel of a grid's lines. `footprint` is how far `place` moves over the width of a line.
void paint_grid_lines(Image& overlay, std::size_t pixel, const glm::dvec2& place, const glm::dvec2& footprint,
                      double cell, double opacity) {
    for (int side = 0; side < 2; ++side) {
        const double line = std::round(place[side] / cell);
        const double coverage = 1 - std::abs(place[side] - line * cell) / footprint[side];
        if (!(coverage > 0)) {
            continue;
        }
        // Lines that come too close together fade out, since they would alias.
        const bool is_tenth = std::fmod(line, 10) == 0;
        const double spacing = (is_tenth ? 10 : 1) * cell / footprint[side];
        const double alpha =
            opacity * coverage * glm::smoothstep(2.0, 8.0, spacing) * (is_tenth ? 0.9 : 0.45);
        if (alpha > 1 / 255.0) {
            paint_over(overlay, pixel, line == 0 ? axis_colors.at(2 - 2 * side) : glm::vec3(0.55f),
                       static_cast<float>(alpha));
        }
    }
}

} // namespace

Grid Grid::under(const Node& node) {
    const glm::dvec3 origin = detail::framing_origin(node);
    const Bounds box = detail::framed_bounds(node, origin);
    const double radius = box.empty() ? 0 : glm::length(glm::dvec3(box.half_size()));
    if (radius == 0) {
        return {};
    }
    return {origin + glm::dvec3(box.center().x, box.min.y, box.center().z), radius,
            std::pow(10.0, std::floor(std::log10(0.6 * radius)))};
}

void draw_grid(Image& overlay, const Image& depth, const Grid& grid, const Camera& camera, float width) {
    const Size size = depth.get_size();
    const std::span<const float> depths = depth.values<float>();
    const GridRays rays(grid, camera, size);
    detail::parallel_for(size.height, [&](std::size_t row) {
        const int y = static_cast<int>(row);
        for (int x = 0; x < size.width; ++x) {
            const std::size_t pixel = row * size.width + x;
            const GridRays::Hit hit = rays.at(x, y);
            const double distance = glm::distance(hit.place, {grid.middle.x, grid.middle.z}) / grid.radius;
            // A surface that lies in the plane hides the grid too.
            const bool is_hidden = depths[pixel] > 0 && depths[pixel] < hit.depth * 1.001;
            if (hit.depth > 0 && distance < 3 && !is_hidden) {
                const glm::dvec2 right = rays.at(x + 1, y).place - hit.place;
                const glm::dvec2 down = rays.at(x, y + 1).place - hit.place;
                paint_grid_lines(overlay, pixel, hit.place,
                                 double{width} * glm::sqrt(right * right + down * down), grid.cell,
                                 1 - glm::smoothstep(1.0, 3.0, distance));
            }
        }
    });
}

Image make_overlay(Size size) {
    Image overlay(size, 4, PixelType::UINT8);
    std::ranges::fill(overlay.bytes(), std::byte());
    return overlay;
}

void draw_outline(Image& overlay, const Image& depth, float width) {
    constexpr glm::vec3 orange{1, 0.6f, 0.1f};
    const Size size = depth.get_size();
    const int reach = static_cast<int>(std::ceil(width));
    std::vector<float> coverage(size.area());
    for (const glm::ivec2& centre : silhouette_of(depth)) {
        const glm::ivec2 low = glm::max(centre - reach, 0);
        const glm::ivec2 high = glm::min(centre + reach, glm::ivec2(size.width, size.height) - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                float& share = coverage[y * size.width + x];
                share = std::max(share, width + 1 - glm::distance(glm::vec2(x, y), glm::vec2(centre)));
            }
        }
    }
    const std::span<const float> depths = depth.values<float>();
    for (std::size_t pixel = 0; pixel < coverage.size(); ++pixel) {
        if (coverage[pixel] > 0 && depths[pixel] == 0) {
            paint_over(overlay, pixel, orange, std::min(coverage[pixel], 1.0f));
        }
    }
}

} // namespace burnish::viewer
