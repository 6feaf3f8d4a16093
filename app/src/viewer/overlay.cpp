#include "viewer/overlay.hpp"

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

} // namespace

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
