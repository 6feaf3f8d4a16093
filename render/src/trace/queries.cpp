#include "trace/queries.hpp"

#include "passes/draw_screen.hpp"
#include "trace/clear.hpp"
#include "trace/ray_scene.hpp"

#include <numeric>

namespace burnish {
namespace {

using detail::QueryResult;

/// Uploads the rays in waves, with all of each in its first queue, and reads the results that `answer`
/// leaves.
template <class Answer>
std::vector<QueryResult> run_queries(Resources& resources, const ViewBatch& batch, const RayScene& scene,
                                     std::span<const detail::Ray> rays, Answer answer) {
    const std::size_t wave_size = std::min(rays.size(), Wavefront::max_paths(resources.gl));
    Wavefront& wave = resources.trace.wavefront(wave_size, 0);
    wave.bind(resources.gl);
    scene.bind(batch.scenes.front());
    set_frame_uniforms(resources, {.time = batch.time, .label_alpha = batch.label_alpha});
    resources.trace.set_uniforms(scene.uniforms(batch));

    std::vector<QueryResult> results(rays.size());
    std::vector<std::uint32_t> items(wave_size);
    std::iota(items.begin(), items.end(), 0U);
    for (std::size_t first = 0; first < rays.size(); first += wave_size) {
        const std::size_t count = std::min(wave_size, rays.size() - first);
        batch.report_progress();
        clear(resources, wave.results, count * sizeof(QueryResult));
        wave.rays.write(0, std::as_bytes(rays.subspan(first, count)));
        wave.paths[0].items.write(0, std::as_bytes(std::span(items).first(count)));
        wave.paths[0].ends = {static_cast<std::uint32_t>(count)};
        answer(wave, first, count);
        wave.results.read(std::as_writable_bytes(std::span(results).subspan(first, count)));
    }
    return results;
}

} // namespace

detail::Ray query_ray(const glm::vec3& origin, const glm::vec3& direction, float max_distance) {
    return {origin, 0, direction, std::min(max_distance, 1e30f), {}, 0, detail::instance_flag::query,
            0,      0, 0};
}

std::vector<QueryResult> describe_hits(Resources& resources, const ViewBatch& batch, RayScene& scene,
                                       std::span<const detail::Ray> rays, std::span<const detail::Hit> hits) {
    return run_queries(resources, batch, scene, rays,
                       [&](Wavefront& wave, std::size_t first, std::size_t count) {
                           Queue& queue = wave.paths[0];
                           queue.ends.assign(scene.instances()[hits.front().instance].bin, 0);
                           queue.ends.resize(scene.bin_count(), static_cast<std::uint32_t>(count));
                           wave.hits.write(0, std::as_bytes(hits.subspan(first, count)));
                           scene.shade(batch.scenes.front(), detail::HitStage::QUERY, wave, queue);
                       });
}

std::vector<QueryResult> trace_queries(Resources& resources, const ViewBatch& batch, RayScene& scene,
                                       std::span<const detail::Ray> rays) {
    return run_queries(resources, batch, scene, rays, [&](Wavefront& wave, std::size_t, std::size_t) {
        auto& [from, to] = wave.paths;
        for (QueueRange range = from.all(); range.count > 0; range = from.hits()) {
            scene.intersector().find_hits(wave, from, range, to);
            scene.shade(batch.scenes.front(), detail::HitStage::QUERY, wave, to);
            std::swap(from, to);
        }
    });
}

Hits cast_rays(Resources& resources, const ViewBatch& batch, std::span<const glm::vec3> origins,
               std::span<const glm::vec3> directions, float max_distance) {
    RayScene& scene = RayScene::of(resources, batch);
    std::vector<detail::Ray> rays(origins.size());
    for (std::size_t i = 0; i < rays.size(); ++i) {
        rays[i] =
            query_ray(glm::vec3(glm::dvec3(origins[i]) - batch.scenes.front().scene->origin) - scene.anchor(),
                      glm::normalize(glm::dvec3(directions[i])), max_distance);
    }
    Hits hits;
    for (const QueryResult& result : trace_queries(resources, batch, scene, rays)) {
        hits.distance.push_back(result.distance);
        hits.position.push_back(result.position);
        hits.normal.push_back(result.normal);
        hits.id.push_back(result.id);
        hits.label.push_back(result.label);
        hits.triangle.push_back(static_cast<std::int32_t>(result.triangle_number) - 1);
    }
    return hits;
}

} // namespace burnish
