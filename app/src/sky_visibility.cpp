#include "sky_visibility.hpp"

#include <glm/common.hpp>
#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace burnish {
namespace {

constexpr int azimuths = 32;

/// The elevations below a point's, as 64 bits that each stand for as much light: its share is the sine
/// squared.
std::uint64_t bits_below(float height, float distance) {
    const auto count =
        static_cast<unsigned>(64.5f * height * height / (height * height + distance * distance));
    return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

/// The elevations that the map hides along one direction. The steps grow with the distance.
std::uint64_t hidden_along(const HeightMap& map, const glm::vec2& place, const glm::vec2& direction) {
    const auto side = static_cast<float>(map.side);
    const glm::vec2 to_start = -place / direction;
    const glm::vec2 to_end = (side - place) / direction;
    const glm::vec2 entries = glm::min(to_start, to_end);
    const glm::vec2 exits = glm::max(to_start, to_end);
    const float end = std::min(exits.x, exits.y);
    std::uint64_t hidden = 0;
    for (float near = std::max({entries.x, entries.y, 1e-3f}); near < end;) {
        const float far = std::min(near + 1 + near / 16, end);
        const glm::ivec2 cell = glm::clamp(place + direction * (near + far) / 2.0f, 0.0f, side - 1);
        if (const glm::vec2 span = map.spans[static_cast<std::size_t>(cell.y) * map.side + cell.x];
            span.y > 0) {
            hidden |= bits_below(span.y, near) & ~bits_below(span.x, far);
        }
        near = far;
    }
    return hidden;
}

} // namespace

float sky_visibility(const HeightMap& map, const glm::vec2& place) {
    // Each place turns its directions by its own angle, so that thin things leave noise and no streaks.
    const float turn = 0.01f + 0.98f * glm::fract(place.x * 0.7548777f + place.y * 0.5698403f);
    int hidden = 0;
    for (int i = 0; i < azimuths; ++i) {
        const float angle = glm::two_pi<float>() * (static_cast<float>(i) + turn) / azimuths;
        hidden += std::popcount(hidden_along(map, place, {std::cos(angle), std::sin(angle)}));
    }
    return 1 - static_cast<float>(hidden) / (64 * azimuths);
}

} // namespace burnish
