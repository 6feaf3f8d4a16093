#pragma once

#include <glm/vec2.hpp>

#include <vector>

namespace burnish {

/// What stands over a square of ground: for each cell the lowest and the highest surface, with all between
/// them taken as solid. All lengths are in cells.
struct HeightMap {
    int side = 0;
    std::vector<glm::vec2> spans; ///< Row by row. Over an empty cell, both are 0.
};

/// The share of a uniform sky's light that reaches the ground at that place, which may lie outside the map.
float sky_visibility(const HeightMap& map, const glm::vec2& place);

} // namespace burnish
