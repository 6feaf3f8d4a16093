#include "geometry/vertices.hpp"

#include <array>

namespace burnish {

std::vector<std::uint32_t> weld_positions(const SharedArray<glm::vec3>& positions, const Bounds& bounds) {
    int exponent = 0;
    std::frexp(glm::length(glm::dvec3(bounds.half_size())), &exponent);
    const double cells_per_metre = std::ldexp(1.0, 19 - exponent);
    std::vector<std::array<double, 3>> cells;
    cells.reserve(positions.size());
    for (const glm::vec3& position : positions) {
        const glm::dvec3 cell = glm::round(glm::dvec3(position) * cells_per_metre);
        cells.push_back({cell.x, cell.y, cell.z});
    }
    return weld(cells);
}

} // namespace burnish
