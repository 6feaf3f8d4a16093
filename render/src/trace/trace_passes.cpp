// The path tracer's passes. A picture is traced in waves of paths, and each wave in steps: find the hits,
// shade each bin of them, trace the shadow rays.
#include "passes/passes.hpp"

#include "trace/clear.hpp"
#include "trace/oidn.hpp"
#include "trace/radiance_cache.hpp"
#include "trace/ray_scene.hpp"

namespace burnish {
namespace {

using detail::HitStage;
using detail::Kernel;

/// The most samples of one pixel in a wave. It is fixed, so that the order of a pixel's sums does not depend
/// on the size of a wave.
constexpr int max_wave_samples = 16;

/// With the denoiser, mirrors and glass are this rough for a path that has had a rough bounce. Light samples
/// can then find their caustics, which would otherwise be rare and bright specks.
constexpr float regularized_roughness = 0.25f;

/// A pixel's width at the eye, and its growth for each metre.
glm::vec2 pixel_cone(const View& view, Size size) {
    const glm::vec3 up = glm::transpose(view.to_clip)[1];
    const float height =
        2 / (glm::length(up - view.back * glm::dot(up, view.back)) * static_cast<float>(size.height));
    return view.perspective > 0 ? glm::vec2(0, height) : glm::vec2(height, 0);
}

detail::KernelKey kernel_key(Kernel kernel, detail::TraceFeatures features, const ViewBatch& batch) {
    features.lens = batch.method.has_lens && (kernel == Kernel::GENERATE || kernel == Kernel::REGENERATE);
    features.photo = batch.photo && kernel == Kernel::MISS;
    return {kernel, features};
}

class PathTracer {
public:
    explicit PathTracer(const PassContext& context)
        : resources_(context.resources), gl_(resources_.gl), batch_(context.batch),
          views_(batch_.scenes.front()), scene_(*views_.resources->rays), features_(scene_.features(views_)),
          uniforms_(picture_uniforms(batch_)),
          wave_pixels_(std::min(batch_.shape.size.area(), Wavefront::max_paths(gl_) / max_wave_samples)),
          wave_(resources_.trace.wavefront(wave_pixels_ * max_wave_samples, features_.shadow_slots())) {
        bind_inputs(context);
        gl_.BindImageTexture(0, context.targets.texture(Resource::PATH_SUMS).name(), 0, GL_TRUE, 0,
                             GL_READ_WRITE, GL_RGBA32F);
    }

    void run() {
        // A render that was cancelled may have left shadow rays behind.
        clear(resources_, wave_.shadow_rays,
              wave_pixels_ * max_wave_samples * features_.shadow_slots() * sizeof(detail::ShadowRay));
        if (uses_radiance_cache()) {
            train_radiance_cache();
        }
        for_each_wave([&](std::uint32_t pixels) {
            trace_wave(pixels);
            finish_wave(pixels);
        });
    }

private:
    template <class Trace> void for_each_wave(Trace trace) {
        const std::size_t pixels = batch_.shape.size.area();
        const std::size_t step =
            wave_pixels_ * max_wave_samples / std::min(max_wave_samples, uniforms_.passes);
        for (std::size_t first_pixel = 0; first_pixel < pixels; first_pixel += step) {
            for (int first_sample = 0; first_sample < uniforms_.passes; first_sample += max_wave_samples) {
                uniforms_.first_pixel = static_cast<int>(first_pixel);
                uniforms_.first_sample = first_sample;
                uniforms_.wave_samples = std::min(max_wave_samples, uniforms_.passes - first_sample);
                trace(static_cast<std::uint32_t>(std::min(step, pixels - first_pixel)));
            }
        }
    }

    /// With few passes, training the cache would not pay, and a low limit on bounces must hold exactly.
    bool uses_radiance_cache() const {
        return gl_.profile.caches_radiance && batch_.path_settings().denoise != Denoise::OFF &&
               uniforms_.passes >= 16 && uniforms_.bounces >= 16;
    }

    /// The more passes there are, the more samples a cell needs, so the cache's bias fades as they grow.
    void train_radiance_cache() {
        const detail::TraceUniforms picture = uniforms_;
        uniforms_.trains_cache = 1;
        uniforms_.passes = 2;
        uniforms_.seed = ~picture.seed;
        RadianceCacheBuilder builder;
        for_each_wave([&](std::uint32_t pixels) {
            trace_wave(pixels);
            gl_.Finish();
            const std::size_t paths = std::size_t{pixels} * uniforms_.wave_samples;
            builder.add({wave_.rays.mapped<detail::Ray>(), paths},
                        {wave_.results.mapped<detail::PathResult>(), paths});
        });
        const std::vector<detail::CacheEntry> table = builder.make_table(picture.passes / 4);
        uniforms_ = picture;
        uniforms_.cache_size = static_cast<std::uint32_t>(table.size());
        cache_ = StorageBuffer(gl_, std::max<std::size_t>(table.size(), 1) * sizeof(detail::CacheEntry));
        cache_.write(0, std::as_bytes(std::span(table)));
    }

    void bind_inputs(const PassContext& context) {
        set_frame_uniforms(resources_, bind_lighting(resources_, views_, batch_uniforms(batch_, context.plan),
                                                     needs_filtered_sky(views_)));
        scene_.bind(views_);
        wave_.bind(gl_);
        if (views_.sky.image) {
            const TraceResources::SkySampling& sampling = resources_.trace.sky_sampling(views_.sky.image);
            const SampledImage image = sky_image(views_.sky);
            uniforms_.sky_levels = sampling.levels;
            gl_.BindTextureUnit(detail::unit::sky_table, sampling.table.texture());
            gl_.BindTextureUnit(detail::unit::sky, resources_.textures.texture_for(image));
            gl_.BindSampler(detail::unit::sky, resources_.textures.sampler_for(image.options));
        }
    }

    void run_kernel(std::string_view name, Kernel kernel, QueueRange range) {
        const PassTimers::Scope scope(resources_.timers, name);
        dispatch(gl_, resources_.programs.get(kernel_key(kernel, features_, batch_)), queue(), range);
        finish_writes(gl_);
    }

    void shade(HitStage stage, const Queue& queue) {
        const PassTimers::Scope scope(resources_.timers, "trace/shade");
        (cache_ ? cache_ : wave_.media).bind(detail::storage::radiance_cache); // No binding may be empty.
        scene_.shade(views_, stage, wave_, queue);
    }

    void find_hits(QueueRange range) {
        const PassTimers::Scope scope(resources_.timers, "trace/intersect");
        auto& [from, to] = wave_.paths;
        scene_.intersector().find_hits(wave_, from, range, to);
        std::swap(from, to);
    }

    void trace_shadows() {
        const PassTimers::Scope scope(resources_.timers, "trace/shadows");
        scene_.trace_shadows(views_, wave_, queue());
    }

    void trace_wave(std::uint32_t pixels) {
        const QueueRange paths{0, pixels * uniforms_.wave_samples};
        resources_.trace.set_uniforms(uniforms_);
        clear(resources_, wave_.results, paths.count * sizeof(detail::PathResult));
        clear(resources_, wave_.media, features_.volumes ? paths.count * detail::media_bytes : 0);
        run_kernel("trace/generate", Kernel::GENERATE, paths);
        // A camera ray that has met nothing at all is finished, unless the sky shows.
        bool shades_misses = views_.shows_sky();
        for (QueueRange range = paths; range.count > 0; shades_misses = true) {
            batch_.report_progress();
            find_hits(range);
            if (shades_misses) {
                bind_photo(resources_, batch_);
                run_kernel("trace/miss", Kernel::MISS, queue().bin(0));
            }
            shade(HitStage::PATH, queue());
            trace_shadows();
            range = shades_misses ? queue().all() : queue().hits();
        }
    }

    void finish_wave(std::uint32_t pixels) {
        const QueueRange paths{0, pixels * uniforms_.wave_samples};
        if (scene_.has_finish_hooks()) {
            run_kernel("trace/generate", Kernel::REGENERATE, paths);
            find_hits(paths);
            shade(HitStage::FINISH, queue());
        }
        run_kernel("trace/accumulate", Kernel::ACCUMULATE, {0, pixels});
    }

    /// The paths as the last step has sorted them.
    const Queue& queue() const { return wave_.paths[0]; }

    Resources& resources_;
    Gl& gl_;
    const ViewBatch& batch_;
    const SceneViews& views_;
    RayScene& scene_;
    detail::TraceFeatures features_;
    detail::TraceUniforms uniforms_;
    std::size_t wave_pixels_;
    Wavefront& wave_;
    StorageBuffer cache_; ///< The radiance cache, once it is trained.
};

} // namespace

detail::TraceUniforms picture_uniforms(const ViewBatch& batch) {
    detail::TraceUniforms uniforms = batch.scenes.front().resources->rays->uniforms(batch);
    const PathSettings& paths = batch.path_settings();
    uniforms.seed = paths.seed;
    uniforms.size = {batch.shape.size.width, batch.shape.size.height};
    uniforms.passes = paths.passes;
    uniforms.bounces = paths.bounces;
    uniforms.min_roughness = paths.denoise == Denoise::OFF ? 0 : regularized_roughness;
    uniforms.aperture = paths.aperture;
    uniforms.focus_distance = paths.focus_distance;
    uniforms.pixel_cone = pixel_cone(batch.views.front(), batch.shape.size);
    return uniforms;
}

void prepare_tracing(Resources& resources, const ViewBatch& batch) {
    const SceneViews& views = batch.scenes.front();
    if (batch.path_settings().denoise == Denoise::OIDN) {
        require_oidn();
    }
    RayScene& scene = RayScene::of(resources, batch);
    scene.update_emitters(batch);
    const detail::TraceFeatures features = scene.features(views);
    for (const HitStage stage : {HitStage::PATH, HitStage::SHADOW, HitStage::FINISH}) {
        scene.prepare(views, stage, features);
    }
    scene.intersector().prepare_paths(features);
    for (const Kernel kernel : {Kernel::GENERATE, Kernel::REGENERATE, Kernel::MISS, Kernel::ACCUMULATE}) {
        resources.programs.get(kernel_key(kernel, features, batch));
    }
    for (const Kernel kernel : {Kernel::DEMODULATE, Kernel::BLUR_VARIANCE, Kernel::DENOISE}) {
        resources.programs.get(detail::KernelKey{kernel});
    }
    if (views.sky.image) {
        const SampledImage image = sky_image(views.sky);
        resources.textures.upload(std::array{&image});
    }
    if (views.sky.image && needs_filtered_sky(views)) {
        resources.environments.get(views.sky.image);
    }
}

void trace_pass(const PassContext& context) { PathTracer(context).run(); }

} // namespace burnish
