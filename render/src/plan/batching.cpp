#include "plan/batching.hpp"

#include <burnish/core/detail/precise.hpp>
#include <burnish/shading/detail/deferred_shaders.hpp>

namespace burnish {
namespace {

Sky read_sky(const ViewRequest& request) {
    const Surroundings& surroundings = *request.surroundings;
    const Environment* environment = surroundings.environment.get();
    if (!environment) {
        return {};
    }
    return {environment->get_image(), request.sky_intensity.value_or(environment->get_intensity()),
            request.sky_rotation.value_or(environment->get_rotation()),
            surroundings.background.shows_environment, surroundings.background_blur};
}

std::optional<Photo> read_photo(const ViewRequest& request, Size size) {
    const Background& background = request.surroundings->background;
    const Texture* texture = background.image.get();
    if (!texture || background.shows_environment) {
        return std::nullopt;
    }
    TextureOptions options = texture->get_options();
    options.wrap_v = options.wrap = Wrap::CLAMP;
    const glm::dvec2 texels(texture->get_size().width, texture->get_size().height);
    const glm::dvec2 pixels(size.width, size.height);
    const glm::dvec2 scale = std::min(texels.x / pixels.x, texels.y / pixels.y) / texels;
    return Photo{{texture->get_image(),
                  detail::TextureRole::of(*texture, StageMode::MODULATE, AlphaMode::BLEND), options},
                 {scale, (1.0 - scale * pixels) / 2.0}};
}

SceneViews scene_views_of(const ExtractedView& view) {
    return {view.scene, view.resources, read_sky(*view.request), view.request->surroundings->shadows};
}

View view_of(const ExtractedView& extracted, const Sky& sky, const Bounds& depth_range, Size size,
             float exposure) {
    const ViewRequest& request = *extracted.request;
    const glm::mat4 pose = detail::relative_to(extracted.scene->origin, detail::Affine(request.pose));
    View view = make_view(*request.lens, rigid_pose(pose), size, depth_range);
    view.exposure = exposure;
    view.background = request.surroundings->background.color;
    view.sky_turn = {std::cos(glm::radians(sky.rotation)), std::sin(glm::radians(sky.rotation))};
    view.sky_scale = sky.intensity;
    return view;
}

TargetShape shape_for(const FlatScene& scene, const Lens& lens, Size size, const RenderOptions& options,
                      const DeviceProfile& profile) {
    // Bloom spreads the light of a sun in proportion to its whole strength, which half floats would clamp.
    const bool needs_floats = std::ranges::count(options.outputs, Output::RADIANCE) > 0 ||
                              options.bloom > 0 || options.quality == Quality::BEST;
    const bool composites_fragments = lens.model != LensModel::PINHOLE && !scene.is_deferrable;
    const bool has_one_sample =
        options.quality == Quality::FAST || (options.quality == Quality::BEST && scene.is_traceable);
    return {.size = size,
            .samples = has_one_sample ? 1 : 4,
            .half_float = profile.half_float_targets && !needs_floats && !composites_fragments};
}

/// An upper bound: only a light among the casters needs the six maps of a cube.
std::size_t shadow_bytes(const SceneViews& views) {
    std::size_t maps = 0;
    for (const FlatLight& light : views.scene->lights) {
        if (light.casts_shadow && views.shadows.enabled) {
            maps += light.values.kind == LightKind::DIRECTIONAL ? 1 + views.cascades.count : 6;
        }
    }
    return std::min(maps * Size(views.shadows.map_size).area() * sizeof(float), shadow_budget_bytes);
}

ViewBatch empty_batch(const TargetShape& shape, const RenderOptions& options, const ViewRequest& request) {
    const Lens& lens = *request.lens;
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
            .on_progress = options.on_progress,
            .occlusion_reach = options.ambient_occlusion && options.quality != Quality::BEST
                                   ? std::optional(options.ambient_occlusion_reach.value_or(0))
                                   : std::nullopt,
            .label_alpha = options.label_alpha,
            .photo = read_photo(request, shape.size)};
}

/// Whether a batch of one scene can take the next into its stack. A stack has no shadow maps, no grid of
/// lights and no captured geometry, which each scene would need for itself.
bool can_stack(const ViewBatch& batch, const SceneViews& next) {
    constexpr int max_lights = 32;
    const SceneViews& first = batch.scenes.front();
    const FlatScene& scene = *first.scene;
    const auto has_posed = [](const FlatScene& each) {
        return std::ranges::any_of(each.order,
                                   [&](Slot slot) { return needs_posing(each, each.instances[slot]); });
    };
    const auto settings_of = [](const SceneViews& views) {
        return std::tuple(views.sky.image.get(), views.sky.shown, views.sky.blur, views.has_shadows(),
                          views.shadows.strength);
    };
    return batch.scenes.size() == 1 && !batch.method.is_mixed &&
           (batch.method.traces_shadows || !first.has_shadows()) && settings_of(first) == settings_of(next) &&
           std::ssize(scene.lights) <= max_lights &&
           scene.rows.values().size() * (first.alike.size() + 2) <= max_stack_rows &&
           are_alike(scene, *next.scene) &&
           (!batch.method.is_deferred() ||
            ((first.is_stacked() || !has_posed(scene)) && !has_posed(*next.scene)));
}

/// Whether the triangles that the batch's rays meet may differ from view to view. Rays have one copy of them,
/// so such a batch takes one view.
bool traces_for_one_view(const ViewBatch& batch) {
    const auto follows_view = [](const DrawGroup& group) {
        return group.key.effects.needs.view && (has_vertex_hook(group) || detail::may_clip(group.key));
    };
    const SceneViews& views = batch.scenes.front();
    return batch.defers_see_through() || (batch.method.traces_shadows && views.has_shadows() &&
                                          std::ranges::any_of(views.scene->groups, follows_view));
}

/// Adds views to the last batch for as long as they fit it.
class BatchBuilder {
public:
    BatchBuilder(std::size_t view_count, Size size, const RenderOptions& options,
                 const DeviceProfile& profile)
        : size_(size), options_(options), profile_(profile), chooser_(size, options, profile),
          layers_(views_per_batch(view_count, size, options.quality, profile)) {}

    void add(const ExtractedView& extracted) {
        const FlatScene& scene = *extracted.scene;
        SceneViews next = scene_views_of(extracted);
        View view = view_of(extracted, next.sky, scene.bounds, size_, options_.exposure);
        const Lens& lens = *extracted.request->lens;
        const MethodChooser::Choice choice =
            lens.model == LensModel::PINHOLE ? chooser_.choose(scene, view) : chooser_.choose_for_lens(scene);
        TargetShape shape = shape_for(scene, lens, size_, options_, profile_);
        shape.layers = layers_;
        shape.supersampled = choice.supersampled;
        const bool is_traced = options_.quality == Quality::BEST
                                   ? scene.is_traceable
                                   : choice.method.traces_shadows && !choice.method.is_mixed;
        if (next.has_shadows() && !is_traced) {
            next.cascades = fit_cascades(scene, view);
        }

        if (!has_room(shape, choice.method, *extracted.request) ||
            !add_lens(batches_.back().lenses, lens, view) || !join(next)) {
            batches_.push_back(empty_batch(shape, options_, *extracted.request));
            add_lens(batches_.back().lenses, lens, view);
            batches_.back().method = choice.method;
            shadow_bytes_ = shadow_bytes(next);
            batches_.back().scenes.push_back(std::move(next));
        }
        SceneViews& joined = batches_.back().scenes.back();
        joined.view_count = batches_.back().view_count() + 1 - joined.first_view;
        joined.triangles += choice.triangles;
        view.scene = std::max(static_cast<int>(joined.alike.size()) - 1, 0);
        batches_.back().views.push_back(view);
    }

    std::vector<ViewBatch> finish() { return std::move(batches_); }

private:
    bool has_room(const TargetShape& shape, const ViewMethod& method, const ViewRequest& request) const {
        if (batches_.empty()) {
            return false;
        }
        const ViewBatch& last = batches_.back();
        return last.view_count() < layers_ && last.shape == shape && last.method == method &&
               !traces_for_one_view(last) && last.photo == read_photo(request, size_);
    }

    /// Makes this scene the last of the last batch, if it can be.
    bool join(SceneViews& next) {
        ViewBatch& batch = batches_.back();
        SceneViews& last = batch.scenes.back();
        const auto has_other_cascades = [&](const SceneViews& views) {
            return views.scene == next.scene && views.cascades != next.cascades;
        };
        if (std::ranges::any_of(batch.scenes, has_other_cascades)) { // A scene has one set of shadow maps.
            return false;
        }
        if ((last.alike.empty() ? last.scene : last.alike.back().scene) == next.scene) {
            return true;
        }
        if (can_stack(batch, next)) {
            last.alike.resize(std::max<std::size_t>(last.alike.size(), 1), {last.scene, last.resources});
            last.alike.push_back({next.scene, next.resources});
            return true;
        }
        if (batch.method.is_deferred() || batch.is_stacked()) {
            return false;
        }
        const auto occurrence =
            static_cast<int>(std::ranges::count(batch.scenes, next.scene, &SceneViews::scene));
        const std::size_t bytes = shadow_bytes_ + (occurrence == 0 ? shadow_bytes(next) : 0);
        if (occurrence == 0 && bytes > shadow_budget_bytes) {
            return false;
        }
        shadow_bytes_ = bytes;
        next.first_view = batch.view_count();
        next.occurrence = occurrence;
        batch.scenes.push_back(next);
        return true;
    }

    Size size_;
    const RenderOptions& options_;
    const DeviceProfile& profile_;
    MethodChooser chooser_;
    int layers_;
    std::vector<ViewBatch> batches_;
    std::size_t shadow_bytes_ = 0; ///< Of the last batch.
};

} // namespace

// The batches are of even size, so that one set of targets serves them all.
int views_per_batch(std::size_t views, Size size, Quality quality, const DeviceProfile& profile) {
    if (quality == Quality::BEST || needs_tiles(size)) {
        return 1;
    }
    const std::size_t max_views =
        std::clamp<std::size_t>(profile.max_batch_pixels / size.area(), 1, profile.max_batch_views);
    const std::size_t batches = (views + max_views - 1) / max_views;
    return static_cast<int>((views + batches - 1) / batches);
}

bool add_lens(std::vector<detail::LensMapping>& lenses, const Lens& lens, View& view) {
    if (lens.model == LensModel::PINHOLE) {
        return true;
    }
    const detail::LensMapping mapping(lens);
    const std::ptrdiff_t number = std::ranges::find(lenses, mapping) - lenses.begin();
    if (number == detail::max_lenses) {
        return false;
    }
    if (number == std::ssize(lenses)) {
        lenses.push_back(mapping);
    }
    view.perspective = static_cast<float>(2 + number);
    return true;
}

ViewBatch make_batch(const ExtractedView& view, const Bounds& depth_range, Size size,
                     const RenderOptions& options, const DeviceProfile& profile) {
    ViewBatch batch = empty_batch(shape_for(*view.scene, *view.request->lens, size, options, profile),
                                  options, *view.request);
    batch.scenes = {scene_views_of(view)};
    batch.views = {view_of(view, batch.scenes.front().sky, depth_range, size, options.exposure)};
    add_lens(batch.lenses, *view.request->lens, batch.views.front());
    return batch;
}

std::vector<ViewBatch> make_batches(std::span<const ExtractedView> views, Size size,
                                    const RenderOptions& options, const DeviceProfile& profile) {
    BatchBuilder builder(views.size(), size, options, profile);
    for (const ExtractedView& view : views) {
        builder.add(view);
    }
    return builder.finish();
}

} // namespace burnish
