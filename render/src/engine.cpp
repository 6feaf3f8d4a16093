#include "engine.hpp"

#include "metering.hpp"
#include "passes/run_plan.hpp"
#include "read_back/framebuffer_sink.hpp"
#include "read_back/texture_sink.hpp"
#include "trace/queries.hpp"
#include "trace/ray_scene.hpp"

#include <burnish/core/detail/require.hpp>
#include <burnish/core/errors.hpp>
#include <burnish/render/detail/frame_coverage.hpp>

#include <fmt/format.h>

namespace burnish {
namespace {

/// Copies a tile, without its margin, into the whole picture.
void paste(const Image& tile, int margin, Image whole, const glm::ivec2& corner) {
    const std::size_t pixel_bytes = whole.row_bytes() / whole.get_size().width;
    const glm::ivec2 size = glm::min(glm::ivec2(tile.get_size().width, tile.get_size().height) - 2 * margin,
                                     glm::ivec2(whole.get_size().width, whole.get_size().height) - corner);
    for (int y = 0; y < size.y; ++y) {
        std::copy_n(&tile.bytes()[(y + margin) * tile.row_bytes() + margin * pixel_bytes],
                    size.x * pixel_bytes,
                    &whole.bytes()[(corner.y + y) * whole.row_bytes() + corner.x * pixel_bytes]);
    }
}

void check_options(Size size, const RenderOptions& options) {
    constexpr int max_side = 65536;
    detail::require_within("passes", static_cast<float>(options.passes), 1, 1024);
    detail::require_within("bounces", static_cast<float>(options.bounces), 0, 255);
    detail::require_within("bloom", options.bloom, 0, 1);
    detail::require_within("exposure", options.exposure, 0);
    detail::require_positive("ambient_occlusion", options.ambient_occlusion_reach.value_or(1));
    detail::require_finite("time", options.time);
    detail::require_within("label_alpha", detail::require_positive("label_alpha", options.label_alpha), 0, 1);
    detail::require(options.quality != Quality::BEST || options.method != Method::RASTER,
                    "the method 'raster' cannot give the best quality, which traces rays");
    detail::require(!options.outputs.empty(), "outputs must name at least one output");
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_side) {
        throw std::invalid_argument(
            fmt::format("size must be from 1 to {} a side, not {}x{}", max_side, size.width, size.height));
    }
}

FrameLayout layout_of(const Worlds& worlds, Cameras cameras, const RenderOptions& options) {
    detail::require(!cameras.empty(), "worlds need at least one camera");
    detail::require(std::ranges::count(cameras, nullptr) == 0, "a camera of the list is missing");
    const Size size = options.size.value_or(cameras.front()->get_lens().default_size());
    check_options(size, options);
    detail::require(!needs_tiles(size), "a picture of a world has at most 16 million pixels");
    return FrameLayout::of_worlds(size, options.outputs, worlds.get_count(), cameras.size());
}

constexpr std::array color_alone{Output::COLOR};
constexpr std::array metering_outputs{Output::RADIANCE};

/// A small copy of the batch without bloom or SSAO, from which auto exposure is measured.
ViewBatch for_metering(ViewBatch batch) {
    batch.shape = {.size = metering_size, .layers = batch.shape.layers};
    batch.paths = batch.paths ? std::optional(PathSettings{8, batch.paths->bounces, Denoise::ON, 0, 0, 1})
                              : std::nullopt;
    batch.bloom = 0;
    batch.occlusion_reach.reset();
    batch.external_depth = 0;
    return batch;
}

} // namespace

Engine::Engine(std::unique_ptr<Context> context, const RendererOptions& options)
    : options_(options), context_(std::move(context)) {
    const Context::Binding binding(*context_);

    // OpenGL allows a driver fewer, though no desktop one has.
    const Gl& gl = context_->gl();
    if (gl.integer(GL_MAX_COLOR_TEXTURE_SAMPLES) < 4 || gl.integer(GL_MAX_DEPTH_TEXTURE_SAMPLES) < 4) {
        throw DeviceError("the device has no textures with four samples: use another, such as 'cpu'");
    }
    max_rows_ = max_table_bytes(gl) / sizeof(detail::Row);
    caches_ = std::make_unique<Caches>(context_->gl(), options);
}

Engine::~Engine() {
    try {
        const Context::Binding binding(*context_);
        caches_.reset();
    } catch (const DeviceError&) {
        // After a fork, any call into the driver may hang, so all is left to the end of the process.
        std::ignore = caches_.release();
        std::ignore = context_.release();
    }
}

std::vector<ViewBatch> Engine::extract(std::span<const ViewRequest> requests, Size size,
                                       const RenderOptions& options) {
    check_options(size, options);
    ++call_;
    std::vector<ExtractedView> views;
    for (const ViewRequest& request : requests) {
        CachedScene& cached =
            caches_->scenes.try_emplace(request.root->get_serial(), max_rows_).first->second;
        if (std::exchange(cached.last_call, call_) != call_) {
            cached.owner = request.root->weak_from_this();
            cached.extractor.update(*request.root, request.surroundings->shadows.casters.lock().get(),
                                    glm::dvec3(request.pose[3]));
        }
        views.push_back({&request, &cached.extractor.flat(), &cached.resources});
    }
    std::vector<ViewBatch> batches = make_batches(views, size, options, context_->gl().profile);
    add_snapshot(batches, options);
    if (options.on_scene_released) {
        options.on_scene_released();
    }
    return batches;
}

void Engine::begin_call() {
    context_->gl().stats.draw_calls = context_->gl().stats.triangles = 0;
    caches_->resources.timers.begin_call();
}

/// Frees what has died, and uploads what has changed in the scenes of this call.
void Engine::upload() {
    Resources& resources = caches_->resources;
    const PassTimers::Scope scope(resources.timers, "upload");
    bool has_new_meshes = std::erase_if(caches_->scenes, [&](const auto& entry) {
                              return entry.second.last_call != call_ && entry.second.owner.expired();
                          }) > 0;
    std::vector<CachedScene*> drawn;
    for (auto& [serial, cached] : caches_->scenes) {
        if (cached.last_call == call_) {
            drawn.push_back(&cached);
            const bool has_new_bindings = cached.resources.gpu.has_new_bindings(cached.extractor.flat());
            has_new_meshes |= has_new_bindings;
            if (has_new_bindings && cached.resources.rays) {
                cached.resources.rays->release_geometry();
            }
        }
    }
    resources.retire_dead(has_new_meshes);
    for (CachedScene* cached : drawn) {
        cached->resources.gpu.upload(cached->extractor, resources);
    }
    resources.free_pooled();
    for (CachedScene* cached : drawn) {
        cached->resources.gpu.place_primitives(cached->extractor.flat(), resources.geometry);
    }
}

void Engine::finish_call() {
    caches_->resources.timers.collect();
    context_->gl().check();
}

StagingBuffers* Engine::staging() {
    return context_->gl().profile.stages_read_back ? &caches_->staging : nullptr;
}

void Engine::prepare(ViewBatch batch, const RenderOptions& options) {
    const Context::Binding binding(*context_);
    begin_call();
    upload();
    const auto prepare_for = [&](const ViewBatch& variant, std::span<const Output> outputs) {
        prepare_plan(caches_->resources, variant, plan_frame(variant, outputs));
    };
    MethodChooser chooser(batch.shape.size, options, context_->gl().profile);
    for (const MethodChooser::Choice& choice : chooser.possible_choices(*batch.scenes.front().scene)) {
        batch.method = choice.method;
        batch.shape.supersampled = choice.supersampled;
        prepare_for(batch,
                    detail::FrameCoverage::with_ids({batch.shape.size, options.outputs}).get_outputs());
        if (batch.auto_exposure) {
            prepare_for(for_metering(batch), metering_outputs);
        }
    }
    batch.method = {};
    prepare_for(batch, pick_outputs);
    finish_call();
}

void Engine::draw_batch(const ViewBatch& batch, std::span<const Output> outputs, TargetPool& pool, Sink& sink,
                        int first_view) {
    Resources& resources = caches_->resources;
    batch.report_progress();
    Targets& targets = pool.get(batch.shape);
    const FramePlan plan = plan_frame(batch, outputs, sink.averages_samples());
    run_plan(resources, batch, plan, targets);
    const PassTimers::Scope scope(resources.timers, "read_back");
    sink.receive(targets, {first_view, batch.view_count(), plan.color});
}

ViewBatch Engine::metered(ViewBatch batch) {
    if (!batch.auto_exposure) {
        return batch;
    }
    // The staging buffers may hold a batch of the main sink's that is still in flight.
    CpuSink sink(caches_->resources, nullptr, {metering_size, {Output::RADIANCE}, batch.view_count()});
    draw_batch(for_metering(batch), metering_outputs, caches_->metering_targets, sink, 0);
    const Frame frame = sink.finish();
    for (int i = 0; i < batch.view_count(); ++i) {
        batch.views[i].exposure *= meter(frame[i].get_radiance());
    }
    return batch;
}

void Engine::draw_batches(std::span<const ViewBatch> batches, std::span<const Output> outputs, Sink& sink,
                          int first_view) {
    for (const ViewBatch& batch : batches) {
        draw_batch(metered(batch), outputs, caches_->targets, sink, first_view);
        first_view += batch.view_count();
    }
}

void Engine::draw_in_tiles(const ViewBatch& batch, const Frame& frame) {
    const glm::ivec2 whole(batch.shape.size.width, batch.shape.size.height);
    const glm::ivec2 part = glm::min(whole, 2048);
    ViewBatch tile = batch;
    const int margin = batch.paths && batch.paths->denoise != Denoise::OFF
                           ? 32
                           : 0; // The denoiser looks past a tile's edge.
    tile.shape.size = {part.x + 2 * margin, part.y + 2 * margin};
    for (glm::ivec2 corner(0); corner.y < whole.y; corner.y += part.y) {
        for (corner.x = 0; corner.x < whole.x; corner.x += part.x) {
            tile.views = {cropped(batch.views.front(), whole, corner - margin, part + 2 * margin)};
            tile.tile_corner = corner - margin;
            CpuSink sink(caches_->resources, staging(), {tile.shape.size, frame.get_outputs()});
            draw_batch(tile, frame.get_outputs(), caches_->targets, sink, 0);
            const Frame drawn = sink.finish();
            for (const Output output : frame.get_outputs()) {
                paste(drawn.get(output), margin, frame.get(output), corner);
            }
        }
    }
}

Frame Engine::draw(std::span<const ViewBatch> batches, const FrameLayout& wanted) {
    const FrameLayout layout = detail::FrameCoverage::with_ids(wanted);
    const Context::Binding binding(*context_);
    begin_call();
    upload();
    CpuSink sink(caches_->resources, staging(), layout);
    if (!needs_tiles(layout.get_size())) {
        draw_batches(batches, layout.get_outputs(), sink);
    }
    Frame frame = sink.finish();
    for (int i = 0; needs_tiles(layout.get_size()) && i < std::ssize(batches); ++i) {
        draw_in_tiles(metered(batches[i]), layout.get_count() ? frame[i] : frame);
    }
    finish_call();
    return detail::FrameCoverage::hide_ids(frame, wanted);
}

void Engine::draw_to_texture(const ViewBatch& batch, const std::shared_ptr<const TextureImage>& image) {
    detail::require(!needs_tiles(batch.shape.size),
                    "a texture that is rendered has at most 16 million pixels");
    const Context::Binding binding(*context_);
    begin_call();
    upload();
    TextureSink sink(caches_->resources, image);
    draw_batches({&batch, 1}, color_alone, sink);
    finish_call();
}

void Engine::draw_to_framebuffer(ViewBatch batch, const DrawOptions& options) {
    detail::require(!needs_tiles(batch.shape.size), "a viewport has at most 16 million pixels");
    const Context::Binding binding(*context_);
    begin_call();
    upload();
    detail::require(options.clear || !batch.method.is_deferred(),
                    "the method 'rays' cannot draw into an application's depth: clear it, or use 'raster'");
    FramebufferSink sink(caches_->resources, options);
    batch.external_depth = sink.copy_depth(caches_->external_depth);
    draw_batches({&batch, 1}, color_alone, sink);
    finish_call();
}

Hits Engine::cast_rays(const ViewBatch& batch, std::span<const glm::vec3> origins,
                       std::span<const glm::vec3> directions, float max_distance) {
    const Context::Binding binding(*context_);
    begin_call();
    upload();
    Hits hits = burnish::cast_rays(caches_->resources, batch, origins, directions, max_distance);
    finish_call();
    return hits;
}

CudaFrame Engine::fill_cuda_frame(const FrameLayout& layout, const std::function<void(Sink&)>& draw) {
    if (!context_->gl().profile.shares_with_cuda) {
        throw DeviceError(
            "frames can stay in CUDA's memory only on an NVIDIA GPU, and this renderer is on the CPU");
    }
    const Context::Binding binding(*context_);
    detail::require(!needs_tiles(layout.get_size()),
                    "a frame that stays on the GPU has at most 16 million pixels");
    begin_call();
    CudaSink sink(caches_->resources,
                  caches_->cuda ? *caches_->cuda : caches_->cuda.emplace(CudaBridge::Direction::TO_CUDA),
                  layout);
    draw(sink);
    CudaFrame frame = sink.finish();
    finish_call();
    return frame;
}

CudaFrame Engine::draw_to_cuda(std::span<const ViewBatch> batches, const FrameLayout& layout) {
    return fill_cuda_frame(layout, [&](Sink& sink) {
        upload();
        draw_batches(batches, layout.get_outputs(), sink);
    });
}

Frame Engine::draw_worlds(const Worlds& worlds, Cameras cameras, const RenderOptions& options) {
    const FrameLayout wanted = layout_of(worlds, cameras, options);
    const FrameLayout layout = detail::FrameCoverage::with_ids(wanted);
    RenderOptions drawn = options;
    drawn.outputs = layout.get_outputs();
    const Context::Binding binding(*context_);
    begin_call();
    CpuSink sink(caches_->resources, staging(), layout);
    draw_worlds(worlds, cameras, layout.get_size(), drawn, sink);
    const Frame frame = sink.finish();
    finish_call();
    return detail::FrameCoverage::hide_ids(frame, wanted);
}

CudaFrame Engine::draw_worlds_to_cuda(const Worlds& worlds, Cameras cameras, const RenderOptions& options) {
    const FrameLayout layout = layout_of(worlds, cameras, options);
    return fill_cuda_frame(
        layout, [&](Sink& sink) { draw_worlds(worlds, cameras, layout.get_size(), options, sink); });
}

} // namespace burnish
