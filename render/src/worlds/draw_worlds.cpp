// The engine's two ways to draw many worlds.
#include "engine.hpp"

#include "worlds/world_overrides.hpp"

namespace burnish {

void Engine::draw_worlds(const Worlds& given, Cameras cameras, Size size, const RenderOptions& options,
                         Sink& sink) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): another thread may set new values
    const Worlds worlds = given;
    const WorldList& list = *worlds.list();
    CachedScene& cached = extract_world(worlds, neutral_overrides(list, *worlds.values()));
    std::optional<StackPlan> plan = plan_stacks(worlds, cameras, cached.extractor.flat(), cached.resources,
                                                size, options, context_->gl().profile);
    if (!plan) {
        draw_each_world(worlds, cameras, size, options, sink);
        return;
    }
    if (options.on_scene_released) {
        options.on_scene_released();
    }
    upload();
    WorldPoser& poser = cached.poser ? *cached.poser : cached.poser.emplace(caches_->resources);
    poser.upload(*plan, *worlds.values(), list.entries());
    const auto camera_count = static_cast<int>(cameras.size());
    const int step = plan->batch.view_count() / camera_count;
    for (int first = 0; first < list.count; first += step) {
        poser.pose(*plan, first, std::min(step, list.count - first));
        draw_batch(plan->batch, options.outputs, caches_->targets, sink, first * camera_count);
    }
}

/// The scene is read for each world, and so is released only before the last is drawn.
void Engine::draw_each_world(const Worlds& worlds, Cameras cameras, Size size, const RenderOptions& options,
                             Sink& sink) {
    const WorldList& list = *worlds.list();
    const WorldValues& values = *worlds.values();
    const WorldOverrides all_overrides(list, values);
    for (int world = 0; world < list.count; ++world) {
        const Overrides overrides = all_overrides.of(world);
        CachedScene& cached = extract_world(worlds, overrides);
        WorldMatrices matrices = overrides.world_matrices();
        std::vector<ViewRequest> requests;
        std::vector<ExtractedView> views;
        requests.reserve(cameras.size());
        for (const std::shared_ptr<const Camera>& camera : cameras) {
            requests.push_back(
                {list.scene.get(), &list.scene->get_surroundings(), &camera->get_lens(), matrices.of(*camera),
                 values.sky_rotations ? std::optional(values.sky_rotations[world]) : std::nullopt,
                 values.sky_intensities ? std::optional(values.sky_intensities[world]) : std::nullopt});
            views.push_back({&requests.back(), &cached.extractor.flat(), &cached.resources});
        }
        std::vector<ViewBatch> batches = make_batches(views, size, options, context_->gl().profile);
        add_snapshot(batches, options);
        if (world + 1 == list.count && options.on_scene_released) {
            options.on_scene_released();
        }
        upload();
        draw_batches(batches, options.outputs, sink, world * static_cast<int>(cameras.size()));
    }
}

Engine::CachedScene& Engine::extract_world(const Worlds& worlds, const Overrides& overrides) {
    const WorldList& list = *worlds.list();
    CachedScene& cached = caches_->scenes.try_emplace(list.get_serial(), max_rows_).first->second;
    cached.last_call = ++call_;
    cached.owner = worlds.list();
    cached.extractor.update(*list.scene, list.scene->get_shadow_casters().get(), overrides);
    return cached;
}

} // namespace burnish
