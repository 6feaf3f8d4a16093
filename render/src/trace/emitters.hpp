#pragma once

#include "trace/ray_scene.hpp"

namespace burnish {

struct EmitterTable {
    /// The light tree, and then a row for each patch: its emission, and the pieces into which the sides of
    /// its instance's triangles are cut. Empty without emitters.
    std::vector<detail::Row> rows;
    /// For each instance, the row of its first patch, or -1.
    std::vector<std::int32_t> first_emission;
};

/// Lists the triangles that are brighter than `threshold` nits, and all that emit without casting shadows,
/// since the rays of rough lobes cannot find those. Light from the rest is found by chance alone.
EmitterTable make_emitter_table(Resources& resources, const ViewBatch& batch, RayScene& rays,
                                float threshold);

} // namespace burnish
