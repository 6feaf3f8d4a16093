#include <burnish/shading/detail/sky_patches.hpp>

#include "ggx.hpp"

#include <burnish/core/color.hpp>

#include <algorithm>

namespace burnish::detail {
namespace {

using ggx::pi;

constexpr int rows = 128;
constexpr int columns = 2 * rows;

struct Cell {
    SkyPatch patch;
    float importance = 0;
};

/// Each cell has the mean of the pixels that it covers.
std::vector<Cell> make_cells(const Image& image) {
    const Size size = image.get_size();
    const std::span<const float> rgba = image.empty() ? std::span<const float>() : image.values<float>();
    const auto mean_at = [&](int row, int column) {
        const glm::ivec2 first(column * size.width / columns, row * size.height / rows);
        const glm::ivec2 end = glm::max(
            glm::ivec2((column + 1) * size.width / columns, (row + 1) * size.height / rows), first + 1);
        glm::dvec3 sum(0);
        for (int y = first.y; y < end.y && !rgba.empty(); ++y) {
            for (int x = first.x; x < end.x; ++x) {
                const float* pixel = &rgba[4 * (static_cast<std::size_t>(y) * size.width + x)];
                sum += glm::dvec3(pixel[0], pixel[1], pixel[2]);
            }
        }
        return glm::vec3(sum / static_cast<double>((end.x - first.x) * (end.y - first.y)));
    };
    std::vector<Cell> cells;
    for (int row = 0; row < rows; ++row) {
        const float polar = pi * (static_cast<float>(row) + 0.5f) / rows;
        const float solid_angle = std::sin(polar) * (pi / rows) * (pi / rows);
        for (int column = 0; column < columns; ++column) {
            const float azimuth = 2 * pi * ((static_cast<float>(column) + 0.5f) / columns - 0.5f);
            const glm::vec3 direction(std::sin(polar) * std::cos(azimuth), std::cos(polar),
                                      std::sin(polar) * std::sin(azimuth));
            cells.push_back({{direction, mean_at(row, column) * solid_angle, solid_angle}});
        }
    }
    return cells;
}

/// A Fibonacci lattice, drawn toward what is important: its first number picks a row, and its second a cell
/// there.
std::vector<glm::vec3> place_seeds(const std::vector<Cell>& cells, int count) {
    std::vector<double> sums{0};
    for (const Cell& cell : cells) {
        sums.push_back(sums.back() + cell.importance);
    }
    const auto cell_at = [&](double sum) { return std::ranges::upper_bound(sums, sum) - sums.begin() - 1; };
    std::vector<glm::vec3> seeds;
    for (int i = 0; i < count; ++i) {
        const glm::dvec2 point = ggx::lattice_point(i, count);
        const std::ptrdiff_t first = cell_at(point.y * sums.back()) / columns * columns;
        const std::ptrdiff_t cell = cell_at(glm::mix(sums[first], sums[first + columns], point.x));
        seeds.push_back(cells[std::min(cell, first + columns - 1)].patch.direction);
    }
    return seeds;
}

} // namespace

std::vector<SkyPatch> cut_into_patches(const Image& equirectangular, int count) {
    std::vector<Cell> cells = make_cells(equirectangular);
    double total = 0;
    for (const Cell& cell : cells) {
        total += luminance(cell.patch.power);
    }
    // Half of the patches go by area, since light that has bounced comes from dark parts of the sphere too.
    for (Cell& cell : cells) {
        cell.importance = static_cast<float>(total > 0 ? luminance(cell.patch.power) / total : 0) +
                          cell.patch.solid_angle / (4 * pi);
    }
    const std::vector<glm::vec3> seeds = place_seeds(cells, count);
    std::vector<SkyPatch> patches(count, {glm::vec3(0), glm::vec3(0), 0});
    for (const Cell& cell : cells) {
        const auto nearest = std::ranges::max_element(
            seeds, {}, [&](const glm::vec3& seed) { return glm::dot(seed, cell.patch.direction); });
        SkyPatch& sum = patches[nearest - seeds.begin()];
        sum = {sum.direction + cell.patch.direction * cell.importance, sum.power + cell.patch.power,
               sum.solid_angle + cell.patch.solid_angle};
    }
    std::erase_if(patches, [](const SkyPatch& patch) { return patch.solid_angle == 0; });
    for (SkyPatch& patch : patches) {
        patch.direction = glm::normalize(patch.direction);
    }
    return patches;
}

} // namespace burnish::detail
