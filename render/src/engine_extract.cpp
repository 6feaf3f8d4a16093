// The reading half of an engine: from requests to batches.
#include "engine.hpp"

#include <burnish/core/detail/require.hpp>

#include <fmt/core.h>

namespace burnish {
namespace {

Sky read_sky(const Surroundings& surroundings) {
    const Environment* environment = surroundings.environment.get();
    if (!environment) {
        return {};
    }
    return {environment->get_image(), environment->get_intensity(), environment->get_rotation(),
            surroundings.background.shows_environment, surroundings.background_blur};
}

void add_view(ViewBatch& batch, SceneCache& scene, const ViewRequest& request, const RenderOptions& options) {
    if (batch.scenes.empty() || batch.scenes.back().scene != &scene) {
        batch.scenes.push_back({.scene = &scene,
                                .sky = read_sky(*request.surroundings),
                                .shadows = request.surroundings->shadows,
                                .first_view = static_cast<int>(batch.views.size()),
                                .view_count = 0});
    }
    ++batch.scenes.back().view_count;
    View& view = batch.views.emplace_back(
        make_view(*request.lens, rigid_pose(request.pose), batch.shape.size, scene.flat().bounds));
    view.exposure = options.exposure;
    view.background = request.surroundings->background.color;
}

} // namespace

void Engine::check(Size size, const RenderOptions& options) const {
    constexpr int max_side = 65536;
    detail::require_within("passes", static_cast<float>(options.passes), 1, 1024);
    detail::require_within("bloom", options.bloom, 0, 1);
    detail::require_within("exposure", options.exposure, 0);
    detail::require_finite("time", options.time);
    detail::require(!options.outputs.empty(), "outputs must name at least one output");
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_side) {
        throw std::invalid_argument(
            fmt::format("size must be from 1 to {} a side, not {}x{}", max_side, size.width, size.height));
    }
}

/// The batches are of even size, so that one set of targets serves them all.
int Engine::views_per_batch(std::size_t views, Size size, Quality quality) const {
    if (quality == Quality::BEST || needs_tiles(size)) {
        return 1;
    }
    const Gl& gl = context_->gl();
    const std::size_t max_pixels =
        gl.is_cpu ? 1U << 18U : 1U << 21U; // A CPU does best while the targets fit its cache.
    const std::size_t most = gl.ARB_shader_viewport_layer_array
                                 ? std::clamp<std::size_t>(max_pixels / size.area(), 1, detail::max_views)
                                 : 1;
    const std::size_t batches = (views + most - 1) / most;
    return static_cast<int>((views + batches - 1) / batches);
}

/// llvmpipe shades every block of a multisampled triangle, hidden or not, and sets such triangles up slowly.
/// Where they are many for the work in a pixel, four times the pixels cost less.
bool Engine::should_supersample(const FlatScene& scene, Size size, Quality quality) const {
    if (!context_->gl().is_cpu || context_->is_external() || quality != Quality::GOOD ||
        std::max(size.width, size.height) > 2048) {
        return false;
    }
    std::size_t maps = 0;
    for (const DrawGroup& group : scene.groups) {
        if (!group.mesh->has_faces() || group.key.has_effects()) { // Their widths are in pixels.
            return false;
        }
        maps = std::max(maps, group.images.size());
    }
    constexpr std::uint64_t even_pixels_per_triangle = 8;
    return scene.triangles * even_pixels_per_triangle > size.area() * (1 + maps);
}

std::vector<ViewBatch> Engine::extract(std::span<const ViewRequest> requests, Size size,
                                       const RenderOptions& options) {
    check(size, options);
    TargetShape shape{.size = size,
                      .layers = views_per_batch(requests.size(), size, options.quality),
                      .samples = options.quality == Quality::FAST ? 1 : 4};
    std::vector<ViewBatch> batches;
    std::unordered_map<const Node*, bool> supersamples; // For each scene that has been read.
    for (const ViewRequest& request : requests) {
        CachedScene& cached = caches_->scenes[request.root->get_serial()];
        if (!supersamples.contains(request.root)) {
            cached.root = request.root->weak_from_this();
            cached.in_use = true;
            cached.cache.extractor.update(*request.root, request.surroundings->shadows.casters.lock().get());
            supersamples[request.root] = should_supersample(cached.cache.flat(), size, options.quality);
        }
        shape.supersampled = supersamples[request.root];
        if (batches.empty() || std::ssize(batches.back().views) == shape.layers ||
            batches.back().shape != shape) {
            batches.push_back({.scenes = {},
                               .views = {},
                               .shape = shape,
                               .tone_mapping = options.tone_mapping,
                               .time = options.time,
                               .passes = options.quality == Quality::BEST ? options.passes : 0,
                               .bloom = options.bloom,
                               .auto_exposure = options.auto_exposure,
                               .on_progress = options.on_progress});
        }
        add_view(batches.back(), cached.cache, request, options);
    }
    if (options.on_scene_released) {
        options.on_scene_released();
    }
    return batches;
}

} // namespace burnish
