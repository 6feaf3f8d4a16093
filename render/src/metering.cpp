#include "metering.hpp"

#include <algorithm>
#include <vector>

namespace burnish {

float meter(const Image& radiance) {
    constexpr float shown_as = 0.8f; // Where the neutral tone mapping starts to compress.
    const std::span<const float> rgba = radiance.values<float>();
    std::vector<float> levels;
    for (std::size_t i = 0; i < rgba.size(); i += 4) {
        if (const float level = std::max({rgba[i], rgba[i + 1], rgba[i + 2]});
            rgba[i + 3] > 0 && level > 1e-20f) {
            levels.push_back(level / rgba[i + 3]);
        }
    }
    if (levels.empty()) {
        return 1;
    }
    const auto bright = levels.begin() + std::ssize(levels) * 9 / 10;
    std::ranges::nth_element(levels, bright);
    return shown_as / *bright;
}

} // namespace burnish
