#include "trace/radiance_cache.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace burnish {

void RadianceCacheBuilder::add(std::span<const detail::Ray> rays,
                               std::span<const detail::PathResult> results) {
    for (std::size_t path = 0; path < rays.size(); ++path) {
        const glm::dvec3 nits(results[path].radiance);
        if ((rays[path].flags & detail::path_trains_cache) != 0 && std::isfinite(nits.r + nits.g + nits.b)) {
            Cell& cell = cells_[std::bit_cast<std::uint32_t>(results[path].unlit.x)];
            cell.nits += nits;
            ++cell.samples;
            cell.short_rays += results[path].unlit.y < 0 ? 1 : 0;
        }
    }
}

std::vector<detail::CacheEntry> RadianceCacheBuilder::make_table(int min_samples) const {
    std::vector<std::pair<int, std::uint32_t>> trained;
    for (const auto& [key, cell] : cells_) {
        // A wall that stands in a cell stops about a quarter of its rays within one side.
        if (cell.samples >= min_samples && 10 * cell.short_rays < cell.samples) {
            trained.emplace_back(cell.samples, key);
        }
    }
    std::ranges::sort(trained); // Of two cells with one place, that with more samples is written last.
    std::vector<detail::CacheEntry> table(trained.empty() ? 0 : std::bit_ceil(8 * trained.size()));
    for (const auto& [count, key] : trained) {
        table[key & (table.size() - 1)] = {cells_.at(key).nits / static_cast<double>(count), key};
    }
    return table;
}

} // namespace burnish
