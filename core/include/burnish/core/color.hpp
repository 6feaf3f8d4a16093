/// Colours are linear Rec. 709 everywhere in Burnish. These convert to and from sRGB.
#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstddef>
#include <string_view>

namespace burnish {

/// The transfer functions of IEC 61966-2-1, on values from 0 to 1.
float srgb_to_linear(float encoded);
float linear_to_srgb(float linear);

/// The linear colour of "#rrggbb", "#rrggbbaa" or a CSS name such as "white", which are sRGB.
glm::vec4 parse_color(std::string_view text);

inline namespace literals {

/// `"#ff8000"_color` and `"gold"_color` are as `parse_color`, and serve wherever a colour is taken.
inline glm::vec4 operator""_color(const char* text, std::size_t size) { return parse_color({text, size}); }

} // namespace literals

/// Relative luminance, with the weights of ITU-R BT.709.
inline float luminance(const glm::vec3& color) {
    return 0.2126f * color.r + 0.7152f * color.g + 0.0722f * color.b;
}

} // namespace burnish
