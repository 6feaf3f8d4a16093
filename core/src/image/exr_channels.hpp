#pragma once

#include <array>
#include <string>
#include <vector>

namespace burnish::exr {

/// Which of a part's channels make its picture.
struct ChannelChoice {
    std::string layer{};               ///< What their names start with, such as "ViewLayer.Combined.".
    std::array<std::string, 4> rgba{}; ///< Whole names, or empty. Grey has the first alone, and maybe alpha.
    bool has_chroma = false;           ///< The channels are Y, RY and BY.
    int rank = 0; ///< Higher if it is likelier to be the picture, and 0 if there is none.

    bool is_grey() const { return rgba[1].empty() && !has_chroma; }
};

/// Prefers colour to data, and then the unnamed layer or one with a renderer's usual name for its result.
ChannelChoice choose_channels(const std::vector<std::string>& names);

} // namespace burnish::exr
