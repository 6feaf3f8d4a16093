#include <burnish/core/color.hpp>

#include "image/color_names.hpp"

#include <burnish/core/detail/files.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

namespace burnish {

float srgb_to_linear(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f
                               : static_cast<float>(std::pow((encoded + 0.055) / 1.055, 2.4));
}

float linear_to_srgb(float linear) {
    return linear <= 0.0031308f ? linear * 12.92f
                                : static_cast<float>(1.055 * std::pow(linear, 1 / 2.4) - 0.055);
}

glm::vec4 parse_color(std::string_view text) {
    const auto* named =
        std::ranges::find(named_colors, detail::lower_case(std::string(text)), &NamedColor::name);
    const std::string_view hex = named == named_colors.end() ? text : named->hex;
    if ((hex.size() != 7 && hex.size() != 9) || hex[0] != '#' ||
        hex.find_first_not_of("0123456789abcdefABCDEF", 1) != std::string_view::npos) {
        throw std::invalid_argument(
            fmt::format("'{}' is not a colour: write #rrggbb, #rrggbbaa or a CSS name", text));
    }
    const auto channel = [&](std::size_t index) {
        return static_cast<float>(std::stoi(std::string(hex.substr(1 + 2 * index, 2)), nullptr, 16)) / 255.0f;
    };
    return {srgb_to_linear(channel(0)), srgb_to_linear(channel(1)), srgb_to_linear(channel(2)),
            hex.size() == 9 ? channel(3) : 1.0f};
}

} // namespace burnish
