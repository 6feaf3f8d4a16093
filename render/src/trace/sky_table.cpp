#include "trace/sky_table.hpp"

#include <burnish/core/detail/parallel.hpp>

#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

namespace burnish {
namespace {

/// The texels that bilinear filtering reads within one cell of `side`: the first and the last.
glm::ivec2 texels_of(int cell, int side, int size) {
    const double scale = static_cast<double>(size) / side;
    return {std::floor(cell * scale - 0.5), std::ceil((cell + 1) * scale - 0.5)};
}

/// Each cell's brightness times its solid angle. It counts every texel that spills into the cell, so that the
/// rim of a sun is sampled too.
std::vector<double> cell_powers(const Image& image, int side) {
    const Size size = image.get_size();
    const std::span<const float> rgba = image.values<float>();
    std::vector<double> powers(Size(side).area());
    detail::parallel_for(side, [&](std::size_t y) {
        const glm::ivec2 rows = texels_of(static_cast<int>(y), side, size.height);
        const double solid_angle = std::sin(glm::pi<double>() * (static_cast<double>(y) + 0.5) / side) * 2 *
                                   glm::pi<double>() * glm::pi<double>() / side / side;
        for (int x = 0; x < side; ++x) {
            const glm::ivec2 columns = texels_of(x, side, size.width);
            double sum = 0;
            for (int row = rows.x; row <= rows.y; ++row) {
                for (int column = columns.x; column <= columns.y; ++column) {
                    const float* texel =
                        &rgba[4 * (std::size_t{1} * std::clamp(row, 0, size.height - 1) * size.width +
                                   (column + size.width) % size.width)];
                    sum += double{texel[0]} + texel[1] + texel[2];
                }
            }
            powers[y * side + x] =
                sum / 3 / ((rows.y - rows.x + 1) * (columns.y - columns.x + 1)) * solid_angle;
        }
    });
    return powers;
}

} // namespace

SkyTable make_sky_table(const Image& equirectangular) {
    const Size size = equirectangular.get_size();
    const int levels = std::clamp(
        static_cast<int>(std::bit_width<unsigned>(std::max(size.width / 2, size.height) - 1)), 4, 9);
    std::vector<double> cells = cell_powers(equirectangular, 1 << levels);
    const double total = std::reduce(cells.begin(), cells.end());
    const auto first_of = [](int level) { return ((std::size_t{1} << 2 * level) - 1) / 3; };

    SkyTable table{levels, std::vector<glm::vec4>(first_of(levels)),
                   static_cast<float>(total / (4 * glm::pi<double>()))};
    for (int level = levels - 1; level >= 0; --level) {
        const std::size_t side = std::size_t{1} << level;
        std::vector<double> parents(side * side);
        for (std::size_t i = 0; i < parents.size(); ++i) {
            const double* upper = &cells[i / side * 4 * side + i % side * 2];
            const glm::dvec4 parts(upper[0], upper[1], upper[2 * side], upper[2 * side + 1]);
            table.nodes[first_of(level) + i] = total > 0 ? parts / total : glm::dvec4(0);
            parents[i] = parts.x + parts.y + parts.z + parts.w;
        }
        cells = std::move(parents);
    }
    return table;
}

} // namespace burnish
