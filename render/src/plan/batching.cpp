#include "plan/batching.hpp"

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

/// The batches are of even size, so that one set of targets serves them all.
int views_per_batch(std::size_t views, Size size, Quality quality, const DeviceProfile& profile) {
    if (quality == Quality::BEST || needs_tiles(size)) {
        return 1;
    }
    const std::size_t max_views =
        std::clamp<std::size_t>(profile.max_batch_pixels / size.area(), 1, profile.max_batch_views);
    const std::size_t batches = (views + max_views - 1) / max_views;
    return static_cast<int>((views + batches - 1) / batches);
}

/// Whether the view has so many triangles, for the work in a pixel, that four times the pixels cost less than
/// MSAA. Only what lies in its frustum counts, since the two patterns give slightly different edges.
bool is_dense(const FlatScene& scene, const View& view, Size size) {
    constexpr std::uint64_t break_even_pixels_per_triangle = 8;
    if (scene.triangles * break_even_pixels_per_triangle <= size.area()) {
        return false;
    }
    const Frustum frustum(view);
    const bool holds_scene = frustum.holds(scene.bounds);
    std::vector<std::uint32_t> counts(scene.primitives.size());
    for (const Instance& instance : scene.instances) {
        if (holds_scene ? !instance.bounds.empty() : frustum.may_see(instance.bounds)) {
            ++counts[instance.primitive];
        }
    }
    std::uint64_t triangles = 0;
    std::size_t maps = 0;
    for (Slot slot = 0; slot < counts.size(); ++slot) {
        if (counts[slot] == 0) {
            continue;
        }
        const DrawGroup& group = scene.groups[scene.primitives[slot].group];
        if (!group.key.vertex.faces || group.key.has_effects()) { // Their widths may be in pixels.
            return false;
        }
        triangles += counts[slot] * scene.primitives[slot].mesh->triangle_count();
        maps = std::max(maps, group.images.size());
    }
    return triangles * break_even_pixels_per_triangle > size.area() * (1 + maps);
}

/// An upper bound: only a light among the casters needs the six maps of a cube.
std::size_t shadow_bytes(const SceneViews& views) {
    std::size_t maps = 0;
    for (const FlatLight& light : views.scene->lights) {
        if (light.casts_shadow && views.shadows.enabled) {
            maps += light.values.kind == LightKind::DIRECTIONAL ? 1 : 6;
        }
    }
    return std::min(maps * Size(views.shadows.map_size).area() * sizeof(float), shadow_budget_bytes);
}

ViewBatch empty_batch(const TargetShape& shape, const RenderOptions& options, const Lens& lens) {
    const PathSettings paths{options.passes, options.bounces, options.denoise,
                             options.seed,   lens.aperture,   lens.focus_distance};
    return {.scenes = {},
            .views = {},
            .shape = shape,
            .tone_mapping = options.tone_mapping,
            .time = options.time,
            .paths = options.quality == Quality::BEST ? std::optional(paths) : std::nullopt,
            .bloom = options.bloom,
            .auto_exposure = options.auto_exposure,
            .on_progress = options.on_progress};
}

} // namespace

bool may_supersample(Size size, Quality quality, const DeviceProfile& profile) {
    return profile.supersamples && quality == Quality::GOOD && std::max(size.width, size.height) <= 2048;
}

std::vector<ViewBatch> make_batches(std::span<const ExtractedView> views, Size size,
                                    const RenderOptions& options, const DeviceProfile& profile) {
    // Bloom spreads the light of a sun in proportion to its whole strength, which half floats would clamp.
    const bool needs_floats = std::ranges::count(options.outputs, Output::RADIANCE) > 0 ||
                              options.bloom > 0 || options.quality == Quality::BEST;
    TargetShape shape{.size = size,
                      .layers = views_per_batch(views.size(), size, options.quality, profile),
                      .half_float = profile.half_float_targets && !needs_floats};
    std::vector<ViewBatch> batches;
    std::size_t batch_shadow_bytes = 0;
    for (const auto& [request, scene, resources] : views) {
        View view = make_view(*request->lens, rigid_pose(request->pose), size, scene->bounds);
        view.exposure = options.exposure;
        view.background = request->surroundings->background.color;
        shape.samples =
            options.quality == Quality::FAST || (options.quality == Quality::BEST && scene->is_traceable) ? 1
                                                                                                          : 4;
        shape.supersampled = may_supersample(size, options.quality, profile) && is_dense(*scene, view, size);

        const bool has_room =
            !batches.empty() && batches.back().view_count() < shape.layers && batches.back().shape == shape;
        if (has_room && batches.back().scenes.back().scene == scene) {
            ++batches.back().scenes.back().view_count;
            batches.back().views.push_back(view);
            continue;
        }
        SceneViews next{scene, resources, read_sky(*request->surroundings), request->surroundings->shadows};
        const auto maps_fit = [&] {
            return batch_shadow_bytes + shadow_bytes(next) <= shadow_budget_bytes ||
                   std::ranges::count(batches.back().scenes, next.scene, &SceneViews::scene) > 0;
        };
        if (!has_room || !maps_fit()) {
            batches.push_back(empty_batch(shape, options, *request->lens));
            batch_shadow_bytes = 0;
        }
        ViewBatch& batch = batches.back();
        next.first_view = batch.view_count();
        next.occurrence = static_cast<int>(std::ranges::count(batch.scenes, scene, &SceneViews::scene));
        batch_shadow_bytes += next.occurrence == 0 ? shadow_bytes(next) : 0;
        batch.scenes.push_back(std::move(next));
        batch.views.push_back(view);
    }
    return batches;
}

} // namespace burnish
