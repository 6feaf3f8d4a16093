// Deferred shading: find each pixel's fragments, send their shadow rays, and shade each bin of them once.
#include "passes/passes.hpp"

#include "gpu/target_copies.hpp"
#include "trace/clear.hpp"
#include "trace/ray_scene.hpp"

#include <glm/packing.hpp>

namespace burnish {
namespace {

using detail::FragmentKey;
using detail::FragmentStage;
using detail::SampleLayout;

bool writes_color(const Pass& pass) { return pass.type == PassType::DEFERRED; }
int samples_of(const ViewBatch& batch, const Pass& pass) {
    return writes_color(pass) ? batch.shape.samples : 1;
}

bool traces_shadows(const ViewBatch& batch, const Pass& pass) {
    return writes_color(pass) && batch.method.traces_shadows && batch.scenes.front().has_shadows();
}

/// All but the surface.
FragmentKey key_of(Resources& resources, const ViewBatch& batch, const Pass& pass, FragmentStage stage) {
    PassKey key =
        writes_color(pass) ? color_key(resources, batch, batch.scenes.front()) : aov_key(batch, pass);
    key.labels = aov_key(batch, pass).labels;
    const SampleLayout layout = samples_of(batch, pass) == 1 ? SampleLayout::ONE
                                : batch.shape.supersampled   ? SampleLayout::TWO_BY_TWO
                                                             : SampleLayout::MULTISAMPLED;
    return {.shader = {{}, key},
            .stage = stage,
            .layout = layout,
            .traces_shadows = traces_shadows(batch, pass),
            .composites = writes_color(pass) && batch.defers_see_through()};
}

/// The stages that a pass runs.
std::vector<FragmentStage> stages_of(const ViewBatch& batch, const Pass& pass) {
    std::vector stages{FragmentStage::SHADE};
    if (traces_shadows(batch, pass)) {
        stages.push_back(FragmentStage::SHADOW_RAYS);
    }
    if (writes_color(pass) && batch.scenes.front().shows_sky()) {
        stages.push_back(FragmentStage::SKY);
    }
    return stages;
}

detail::TraceUniforms deferred_uniforms(const ViewBatch& batch) {
    return {.anchor = batch.scenes.front().resources->rays->anchor(),
            .size = {batch.shape.size.width, batch.shape.size.height}};
}

class DeferredShader {
public:
    explicit DeferredShader(const PassContext& context)
        : context_(context), resources_(context.resources), gl_(resources_.gl), batch_(context.batch),
          views_(batch_.scenes.front()), scene_(*views_.resources->rays),
          uniforms_(deferred_uniforms(batch_)), was_shaded_(scene_.bin_count()) {
        for (int light = 0; light < std::ssize(views_.scene->lights) && traces_shadows(batch_, context.pass);
             ++light) {
            if (views_.scene->lights[light].casts_shadow) {
                shadow_lights_.push_back(light);
            }
        }
    }

    void run() {
        bind_inputs();
        bind_outputs();
        const auto [width, height] = batch_.shape.size;
        constexpr std::size_t max_samples = 4;
        const auto max_pixels =
            static_cast<int>(std::min(gl_.profile.max_band_pixels,
                                      max_storage_bytes(gl_) / (max_samples * sizeof(detail::Fragment)) - 1));
        const int rows = std::clamp(max_pixels / width, 1, height);
        const int views = std::max(max_pixels / width / height, 1);
        for (int view = 0; view < batch_.view_count(); view += views) {
            for (int top = 0; top < height; top += rows) {
                shade_band({view, std::min(views, batch_.view_count() - view), top,
                            std::min(rows, height - top), width, samples_of(batch_, context_.pass),
                            writes_color(context_.pass) && views_.shows_sky()});
            }
        }
        gl_.stats.draw_calls +=
            std::max<std::ptrdiff_t>(std::ranges::count(was_shaded_, true), views_.triangles > 0 ? 1 : 0);
        gl_.stats.triangles += views_.triangles;
    }

private:
    void bind_inputs() {
        detail::FrameUniforms uniforms = batch_uniforms(batch_, context_.plan);
        if (writes_color(context_.pass)) {
            uniforms = bind_lighting(resources_, views_, uniforms);
            uniforms.shows_sky = views_.shows_sky() ? 1 : 0;
        }
        set_frame_uniforms(resources_, uniforms);
        resources_.trace.set_uniforms(uniforms_);
        scene_.bind(views_);
        gl_.BindTextureUnit(detail::unit::rows, rows_texture(resources_, views_));
    }

    /// A mixed frame's samples are cleared with their depth, by a pass of its own.
    void bind_outputs() const {
        const PassTimers::Scope scope(resources_.timers, "deferred/clear");
        const std::uint32_t background = glm::packUnorm4x8(clear_color(batch_, context_.plan));
        std::vector<Resource> aovs;
        for (const Resource target : context_.pass.outputs) {
            if (const std::optional<Output> output = output_of(target); output && is_label(*output)) {
                fill_layers(resources_, context_.targets, aovs.emplace_back(target), batch_.view_count(),
                            output == Output::TRIANGLE ? ~0U : 0);
            } else if (!batch_.method.is_mixed) {
                fill_layers(resources_, context_.targets, target, batch_.view_count(), background);
            }
        }
        for (GLuint i = 0; i < aovs.size(); ++i) {
            context_.targets.bind_image(1 + i, aovs[i]);
        }
    }

    void shade_band(const PixelBand& band) {
        const FragmentSearch search{
            batch_, scene_.instances(),     scene_.bin_count(), stack_of(resources_, views_), scene_.anchor(),
            band,   !shadow_lights_.empty()};
        auto [list, next_list] = std::pair(resources_.trace.fragments.data(), &resources_.trace.fragments[1]);
        {
            const PassTimers::Scope scope(resources_.timers, "deferred/find");
            if (batch_.method.visibility == Visibility::RAYS) {
                scene_.intersector().find_fragments(search, *list);
            } else {
                resources_.trace.visibility_buffer.find_fragments(gl_, search, *list);
            }
        }
        shade_list(*list);
        while (scene_.may_clip(*list)) {
            batch_.report_progress();
            {
                const PassTimers::Scope scope(resources_.timers, "deferred/find");
                scene_.intersector().resume_fragments(search, *list, *next_list);
            }
            std::swap(list, next_list);
            shade_list(*list);
        }
    }

    /// With shadow rays, it takes as many fragments at a time as a wave has room for.
    void shade_list(const FragmentList& list) {
        const std::size_t step = shadow_lights_.empty()
                                     ? list.count
                                     : std::max<std::size_t>(max_shadow_rays() / shadow_lights_.size(), 1);
        for (std::uint32_t first = 0; first < list.count; first += step) {
            const QueueRange part{
                first, static_cast<std::uint32_t>(std::min<std::size_t>(step, list.count - first))};
            if (!shadow_lights_.empty()) {
                trace_shadows(list, part);
            }
            const PassTimers::Scope scope(resources_.timers, "deferred/shade");
            run_stage(FragmentStage::SHADE, list, part);
            if (list.bins.front().count > 0) {
                shade_sky(overlap(list.bins.front(), part));
            }
            finish_writes(gl_);
        }
    }

    std::size_t max_shadow_rays() const {
        const std::size_t samples = batch_.shape.size.area() * batch_.shape.layers * batch_.shape.samples;
        return std::max(std::min(Wavefront::max_paths(gl_), samples * shadow_lights_.size()),
                        shadow_lights_.size());
    }

    void trace_shadows(const FragmentList& list, QueueRange part) {
        const PassTimers::Scope scope(resources_.timers, "deferred/shadows");
        Wavefront& wave = resources_.trace.shadow_wave(max_shadow_rays());
        const auto rays = static_cast<std::uint32_t>(part.count * shadow_lights_.size());
        uniforms_.first_fragment = static_cast<int>(part.first);
        uniforms_.fragment_count = static_cast<int>(part.count);
        resources_.trace.set_uniforms(uniforms_);
        wave.bind(gl_);
        if (list.bins.front().count >
            0) { // The sky sends no ray, and an earlier frame may have been cancelled.
            clear(resources_, wave.shadow_rays, rays * sizeof(detail::ShadowRay));
        }
        for (int slot = 0; slot < std::ssize(shadow_lights_); ++slot) {
            run_stage(FragmentStage::SHADOW_RAYS, list, part, slot);
        }
        finish_writes(gl_);
        wave.paths[0].ends = {0, rays};
        scene_.trace_shadows(views_, wave, wave.paths[0]);
    }

    static QueueRange overlap(QueueRange a, QueueRange b) {
        const std::uint32_t first = std::max(a.first, b.first);
        return {first, std::max(std::min(a.first + a.count, b.first + b.count), first) - first};
    }

    void run_stage(FragmentStage stage, const FragmentList& list, QueueRange part, int slot = 0) {
        const FragmentKey key = key_of(resources_, batch_, context_.pass, stage);
        list.bind_for_reading(gl_);
        for (std::size_t bin = 1; bin < list.bins.size(); ++bin) {
            const QueueRange range = overlap(list.bins[bin], part);
            if (range.count == 0) {
                continue;
            }
            const GLuint program = scene_.program_for(views_, bin, key);
            const bool shades = stage == FragmentStage::SHADE;
            scene_.bind_bin(views_, bin, list.buffer());
            if (!shades) {
                gl_.ProgramUniform1i(program, 1, slot);
            } else if (writes_color(context_.pass)) {
                bind_samples(scene_.group_of(views_, bin).key.shading_model == ShadingModel::UNLIT);
            }
            dispatch(gl_, program, range, {bin, shades ? 0 : shadow_lights_[slot]});
            was_shaded_[bin] = true;
        }
    }

    void shade_sky(QueueRange range) {
        const SampledImage image = sky_image(views_.sky);
        gl_.BindTextureUnit(detail::unit::first_map, resources_.textures.texture_for(image));
        gl_.BindSampler(detail::unit::first_map, resources_.textures.sampler_for(image.options));
        bind_samples(false);
        dispatch(gl_,
                 scene_.program_for(views_, 0, key_of(resources_, batch_, context_.pass, FragmentStage::SKY)),
                 range);
    }

    void bind_samples(bool is_unlit) const {
        const int own = is_unlit && !context_.plan.writes_display ? 1 : 0;
        context_.targets.bind_image(0, context_.pass.outputs[own]);
        if (batch_.defers_see_through()) {
            context_.targets.bind_image(1, context_.pass.outputs[1 - own]);
        }
    }

    const PassContext& context_;
    Resources& resources_;
    Gl& gl_;
    const ViewBatch& batch_;
    const SceneViews& views_;
    RayScene& scene_;
    detail::TraceUniforms uniforms_;
    std::vector<int> shadow_lights_; ///< None unless shadows are traced.
    std::vector<bool> was_shaded_;   ///< For each bin.
};

} // namespace

void prepare_deferred(Resources& resources, const ViewBatch& batch, const Pass& pass) {
    const SceneViews& views = batch.scenes.front();
    RayScene& scene = RayScene::of(resources, batch);
    for (const FragmentStage stage : stages_of(batch, pass)) {
        scene.prepare(views, key_of(resources, batch, pass, stage));
    }
    if (traces_shadows(batch, pass)) {
        scene.prepare(views, detail::HitStage::SHADOW, scene.shadow_features(views));
        scene.intersector().prepare_shadows(scene.shadow_features(views));
    }
    if (batch.method.visibility == Visibility::RAYS) {
        scene.intersector().prepare_fragments(samples_of(batch, pass), batch.method.has_lens);
    }
}

void stack_pass(const PassContext& context) {
    Resources& resources = context.resources;
    const SceneViews& views = context.batch.scenes.front();
    if (!views.alike.empty()) {
        resources.trace.stack.assign(resources.gl, views.alike);
    }
    const bool lights = std::ranges::any_of(
        context.plan.passes, [&](const Pass& pass) { return traces_shadows(context.batch, pass); });
    if (context.batch.method.visibility == Visibility::RAYS || lights) {
        RayScene& scene = *views.resources->rays;
        resources.trace.set_uniforms(deferred_uniforms(context.batch));
        scene.intersector().build_stack(*stack_of(resources, views), scene.anchor());
    }
}

void deferred_pass(const PassContext& context) { DeferredShader(context).run(); }

} // namespace burnish
