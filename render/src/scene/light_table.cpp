#include "scene/light_table.hpp"

#include <algorithm>

namespace burnish {
namespace {

using detail::Row;

struct Grid {
    glm::vec3 origin{0};
    float cell = 1;
    glm::ivec3 size{1};

    glm::ivec3 cell_at(const glm::vec3& place) const {
        return glm::clamp((place - origin) / cell, glm::vec3(0), glm::vec3(size - 1));
    }
};

/// Fits the light grid to the part of the scene that lights with a range can reach. Its outer cells extend to
/// infinity. A cell is half the median range wide, or wider where the cells or their lists would be too many.
Grid fit_grid(const FlatScene& scene, std::span<const FlatLight> lights) {
    std::vector<float> ranges;
    Bounds reach;
    for (const FlatLight& light : lights) {
        if (!light.values.range) {
            continue;
        }
        const float range = ranges.emplace_back(*light.values.range);
        reach.extend({glm::vec3(light.world[3]) - range, glm::vec3(light.world[3]) + range});
    }
    reach = {glm::max(reach.min, scene.bounds.min), glm::min(reach.max, scene.bounds.max)};
    if (ranges.size() < 4 || glm::any(glm::greaterThan(reach.min, reach.max))) {
        return {};
    }
    std::ranges::sort(ranges);
    const glm::vec3 extent = reach.max - reach.min;
    Grid grid{reach.min,
              std::max({ranges[ranges.size() / 2] / 2, extent.x / 64, extent.y / 64, extent.z / 64})};
    for (;; grid.cell *= 1.5f) {
        grid.size = glm::ivec3(extent / grid.cell) + 1;
        double entries = 0;
        for (const FlatLight& light : lights) {
            const glm::dvec3 cells =
                glm::min(glm::dvec3(grid.size), 2.0 * light.values.range.value_or(HUGE_VALF) / grid.cell + 1);
            entries += cells.x * cells.y * cells.z;
        }
        if (entries < 1e6 || grid.size == glm::ivec3(1)) {
            return grid;
        }
    }
}

void add_to_cells(const Grid& grid, const FlatLight& light, std::uint32_t number,
                  std::vector<std::vector<std::uint32_t>>& cells) {
    const glm::vec3 place = light.world[3];
    const float range = light.values.range.value_or(HUGE_VALF);
    const glm::ivec3 first = grid.cell_at(place - range);
    const glm::ivec3 count = grid.cell_at(place + range) - first + 1;
    const glm::vec3 inside = glm::clamp(place, grid.origin, grid.origin + grid.cell * glm::vec3(grid.size));
    for (int i = 0; i < count.x * count.y * count.z; ++i) {
        const glm::ivec3 cell = first + glm::ivec3(i % count.x, i / count.x % count.y, i / count.x / count.y);
        const glm::vec3 low = grid.origin + grid.cell * glm::vec3(cell);
        if (glm::distance(inside, glm::clamp(inside, low, low + grid.cell)) <= range) {
            cells[(cell.z * grid.size.y + cell.y) * grid.size.x + cell.x].push_back(number);
        }
    }
}

} // namespace

std::vector<Row> make_light_table(const FlatScene& scene, std::span<const std::vector<ShadowView>> maps,
                                  bool lights_move) {
    constexpr std::size_t first_light_row = detail::row_count_of<detail::LightGridRecord>;
    std::vector<Row> rows(first_light_row + scene.lights.size(), Row(0));
    float layer = 0;
    std::int32_t ray_slot = 0;
    for (std::size_t light = 0; light < maps.size(); ++light) {
        const detail::LightShadowsRecord shadows{static_cast<std::uint32_t>(rows.size()),
                                                 static_cast<std::uint32_t>(maps[light].size()),
                                                 scene.lights[light].casts_shadow ? ray_slot++ : -1};
        std::ranges::copy(detail::rows_of(shadows), &rows[first_light_row + light]);
        for (const auto& [view, texel] : maps[light]) {
            const detail::ShadowMapRecord map{
                .to_clip = view.to_clip, .eye = view.eye, .layer = layer++, .texel = texel};
            std::ranges::copy(detail::rows_of(map), std::back_inserter(rows));
        }
    }

    const Grid grid =
        lights_move ? Grid() : fit_grid(scene, std::span(scene.lights).subspan(scene.light_counts.x));
    std::vector<std::vector<std::uint32_t>> cells(static_cast<std::size_t>(grid.size.x) * grid.size.y *
                                                  grid.size.z);
    for (std::uint32_t light = scene.light_counts.x; light < scene.lights.size(); ++light) {
        add_to_cells(grid, scene.lights[light], light, cells);
    }
    const auto first_cell_row = static_cast<std::uint32_t>(rows.size());
    std::ranges::copy(
        detail::rows_of(detail::LightGridRecord{grid.origin, 1 / grid.cell, grid.size, first_cell_row}),
        rows.begin());
    rows.resize(first_cell_row + cells.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        rows[first_cell_row + cell] = {rows.size(), rows.size() + cells[cell].size(), 0, 0};
        for (const std::uint32_t light : cells[cell]) {
            rows.emplace_back(light);
        }
    }
    return rows;
}

} // namespace burnish
