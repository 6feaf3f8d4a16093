#pragma once

#include <burnish/shading/detail/ray_records.hpp>

#include <span>
#include <unordered_map>
#include <vector>

namespace burnish {

/// Averages the paths that train the radiance cache. shaders/trace/radiance_cache.glsl explains it.
class RadianceCacheBuilder {
public:
    /// Takes the finished paths of a wave.
    void add(std::span<const detail::Ray> rays, std::span<const detail::PathResult> results);

    /// A direct-mapped table of the cells that have at least so many samples. Its size is a power of two, or
    /// 0 if there are none.
    std::vector<detail::CacheEntry> make_table(int min_samples) const;

private:
    struct Cell {
        glm::dvec3 nits{0}; ///< The sum over the cell's samples.
        int samples = 0;
        int short_rays = 0;
    };

    std::unordered_map<std::uint32_t, Cell> cells_; ///< By key.
};

} // namespace burnish
