#pragma once

#include <cstdint>
#include <span>

namespace burnish {

/// Composites over white in sRGB-encoded values, as a browser would on a white page.
inline void lay_on_white(std::span<std::uint8_t> rgba) {
    for (std::size_t pixel = 0; pixel < rgba.size(); pixel += 4) {
        const int alpha = rgba[pixel + 3];
        for (std::uint8_t& value : rgba.subspan(pixel, 3)) {
            value = static_cast<std::uint8_t>((value * alpha + 255 * (255 - alpha) + 127) / 255);
        }
    }
}

} // namespace burnish
