/// Rays that only ask what they meet.
#pragma once

#include "gpu/resources.hpp"

namespace burnish {

class RayScene;

detail::Ray query_ray(const glm::vec3& origin, const glm::vec3& direction, float max_distance);

/// Describes the surface at hits that are known already. All are on one instance.
std::vector<detail::QueryResult> describe_hits(Resources& resources, const ViewBatch& batch, RayScene& scene,
                                               std::span<const detail::Ray> rays,
                                               std::span<const detail::Hit> hits);

/// The first surface along each ray that the AOVs would show.
std::vector<detail::QueryResult> trace_queries(Resources& resources, const ViewBatch& batch, RayScene& scene,
                                               std::span<const detail::Ray> rays);

/// As `Renderer::cast_rays`, for the one scene of the batch. The directions are finite, and not 0.
Hits cast_rays(Resources& resources, const ViewBatch& batch, std::span<const glm::vec3> origins,
               std::span<const glm::vec3> directions, float max_distance);

} // namespace burnish
