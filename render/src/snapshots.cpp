// The engine's part of optical flow. A snapshot is a flat scene that is extracted once, and never again.
#include "engine.hpp"

#include <burnish/core/detail/precise.hpp>
#include <burnish/core/detail/require.hpp>

namespace burnish {

std::shared_ptr<Snapshot> Engine::snapshot(const Node& root, const Camera& camera, float time) {
    const glm::dmat4 pose(detail::world_matrix_of(&camera));
    rigid_pose(pose); // It throws for a camera without a direction.
    std::shared_ptr<Snapshot> snapshot(
        new Snapshot(camera.get_lens(), pose, detail::require_finite("time", time)));
    CachedScene& cached = caches_->scenes.try_emplace(snapshot->get_serial(), max_rows_).first->second;
    cached.owner = snapshot;
    cached.extractor.update(root, nullptr, glm::dvec3(pose[3]));
    return snapshot;
}

void Engine::add_snapshot(std::span<ViewBatch> batches, const RenderOptions& options) {
    if (std::ranges::none_of(options.outputs, is_flow)) {
        return;
    }
    if (!options.flow_to) {
        // A program that asks for every AOV, whichever they are, gets the flow of a still scene.
        const auto is_wanted = [&](Output output) {
            return !is_label(output) || std::ranges::count(options.outputs, output) > 0;
        };
        detail::require(std::ranges::all_of(enumerators<Output>(), is_wanted),
                        "flow and flow_visible need flow_to, which is a snapshot of the other moment");
        return;
    }
    const Snapshot& snapshot = *options.flow_to;
    const auto found = caches_->scenes.find(snapshot.get_serial());
    detail::require(found != caches_->scenes.end(), "flow_to is a snapshot that another renderer has made");
    CachedScene& cached = found->second;
    cached.last_call = call_;

    const Surroundings none{.environment = nullptr};
    const ViewRequest request{nullptr, &none, &snapshot.lens_, snapshot.pose_};
    const FlatScene& scene = cached.extractor.flat();
    const auto other = std::make_shared<const ViewBatch>(make_batch(
        {&request, &scene, &cached.resources}, scene.bounds, batches.front().shape.size,
        {.time = snapshot.time_, .on_progress = options.on_progress, .label_alpha = options.label_alpha},
        context_->gl().profile));
    for (ViewBatch& batch : batches) {
        batch.flow_to = other;
    }
}

} // namespace burnish
