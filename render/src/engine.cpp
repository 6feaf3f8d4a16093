// The drawing half of an engine: from batches to pixels.
#include "engine.hpp"

#include "metering.hpp"
#include "passes/aov_pass.hpp"
#include "passes/color_pass.hpp"
#include "passes/drawing.hpp"
#include "read_back/texture_sink.hpp"

#include <burnish/core/detail/require.hpp>
#include <burnish/core/errors.hpp>

namespace burnish {
namespace {

void paste(const Image& tile, Image whole, const glm::ivec2& corner) {
    const std::size_t pixel_bytes = whole.row_bytes() / whole.get_size().width;
    const glm::ivec2 size = glm::min(glm::ivec2(tile.get_size().width, tile.get_size().height),
                                     glm::ivec2(whole.get_size().width, whole.get_size().height) - corner);
    for (int y = 0; y < size.y; ++y) {
        std::copy_n(&tile.bytes()[y * tile.row_bytes()], size.x * pixel_bytes,
                    &whole.bytes()[(corner.y + y) * whole.row_bytes() + corner.x * pixel_bytes]);
    }
}

bool wants_color(std::span<const Output> outputs) { return !std::ranges::all_of(outputs, is_label); }

} // namespace

Engine::Engine(std::unique_ptr<Context> context, const RendererOptions& options)
    : options_(options), context_(std::move(context)) {
    const Context::Binding binding(*context_);

    // OpenGL allows a driver fewer, though no desktop one has.
    const Gl& gl = context_->gl();
    if (gl.integer(GL_MAX_COLOR_TEXTURE_SAMPLES) < 4 || gl.integer(GL_MAX_DEPTH_TEXTURE_SAMPLES) < 4) {
        throw DeviceError("the device has no textures with four samples: use another, such as 'cpu'");
    }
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

void Engine::upload(std::span<const ViewBatch> batches) {
    context_->gl().stats.draw_calls = context_->gl().stats.triangles = 0;
    std::erase_if(caches_->scenes,
                  [](const auto& entry) { return !entry.second.in_use && entry.second.root.expired(); });
    for (auto& [serial, cached] : caches_->scenes) {
        cached.in_use = false;
    }
    Resources& resources = caches_->resources;
    resources.retire_dead();
    for (const ViewBatch& batch : batches) {
        for (const SceneViews& scene_views : batch.scenes) {
            scene_views.scene->gpu.upload(scene_views.scene->flat(), resources);
        }
    }
    resources.free_pooled();
}

void Engine::prepare(const ViewBatch& batch, std::span<const Output> outputs) {
    const Context::Binding binding(*context_);
    upload({&batch, 1});
    if (wants_color(outputs)) {
        ColorPass(caches_->resources, batch).prepare();
    }
    prepare_aovs(caches_->resources, batch, outputs);
    context_->gl().check();
}

void Engine::draw_view_batch(const ViewBatch& batch, const FrameLayout& layout, Sink& sink, ViewRange views) {
    Resources& resources = caches_->resources;
    batch.report_progress();
    begin_batch(resources, batch);
    Targets& targets = resources.targets.get(batch.shape);
    if (wants_color(layout.get_outputs())) {
        views.is_unresolved =
            ColorPass(resources, batch).run(targets, layout.has(Output::RADIANCE), sink.averages_samples());
    }
    draw_aovs(resources, batch, targets, layout.get_outputs());
    sink.receive(targets, views);
}

Frame Engine::draw_now(const ViewBatch& batch, const std::vector<Output>& outputs) {
    const auto count = static_cast<int>(batch.views.size());
    const FrameLayout layout(batch.shape.size, outputs, count);
    CpuSink sink(context_->gl(), caches_->staging, layout);
    draw_view_batch(batch, layout, sink, {0, count});
    context_->gl().check();
    return sink.finish();
}

ViewBatch Engine::metered(ViewBatch batch) {
    if (!batch.auto_exposure) {
        return batch;
    }
    ViewBatch small = batch;
    small.shape = {.size = metering_size, .layers = batch.shape.layers};
    small.passes = 0;
    small.bloom = 0;
    small.external_depth = 0;
    const Frame frame = draw_now(small, {Output::RADIANCE});
    for (int i = 0; i < std::ssize(batch.views); ++i) {
        batch.views[i].exposure *= meter(frame[i].get_radiance());
    }
    return batch;
}

void Engine::draw_in_tiles(const ViewBatch& batch, const Frame& frame) {
    const glm::ivec2 whole(batch.shape.size.width, batch.shape.size.height);
    const glm::ivec2 part = glm::min(whole, 2048);
    ViewBatch tile = batch;
    tile.shape.size = {part.x, part.y};
    for (glm::ivec2 corner(0); corner.y < whole.y; corner.y += part.y) {
        for (corner.x = 0; corner.x < whole.x; corner.x += part.x) {
            tile.views = {cropped(batch.views.front(), whole, corner, part)};
            const Frame drawn = draw_now(tile, frame.get_outputs());
            for (const Output output : frame.get_outputs()) {
                paste(drawn.get(output), frame.get(output), corner);
            }
        }
    }
}

void Engine::draw(std::span<const ViewBatch> batches, const FrameLayout& layout, Sink& sink) {
    ViewRange views;
    for (const ViewBatch& batch : batches) {
        views = {views.first + views.count, static_cast<int>(batch.views.size())};
        draw_view_batch(metered(batch), layout, sink, views);
    }
    context_->gl().check();
}

Frame Engine::draw(std::span<const ViewBatch> batches, const FrameLayout& layout) {
    const Context::Binding binding(*context_);
    upload(batches);
    if (needs_tiles(layout.get_size())) {
        Frame frame(layout);
        for (int i = 0; i < std::ssize(batches); ++i) {
            draw_in_tiles(metered(batches[i]), layout.get_count() ? frame[i] : frame);
        }
        return frame;
    }
    CpuSink sink(context_->gl(), caches_->staging, layout);
    draw(batches, layout, sink);
    return sink.finish();
}

void Engine::draw_to_texture(const ViewBatch& batch, const std::shared_ptr<const TextureImage>& image) {
    detail::require(!needs_tiles(batch.shape.size),
                    "a texture that is rendered has at most 16 million pixels");
    const Context::Binding binding(*context_);
    upload({&batch, 1});
    TextureSink sink(caches_->resources, image);
    draw({&batch, 1}, {batch.shape.size, {Output::COLOR}}, sink);
}

void Engine::draw_to_framebuffer(ViewBatch batch, const DrawOptions& options) {
    detail::require(!needs_tiles(batch.shape.size), "a viewport has at most 16 million pixels");
    const Context::Binding binding(*context_);
    upload({&batch, 1});
    FramebufferSink sink(caches_->resources, options);
    batch.external_depth = sink.copy_depth(caches_->external_depth);
    draw({&batch, 1}, {batch.shape.size, {Output::COLOR}}, sink);
}

CudaFrame Engine::draw_to_cuda(std::span<const ViewBatch> batches, const FrameLayout& layout) {
    if (context_->gl().is_cpu) {
        throw DeviceError(
            "frames can stay in CUDA's memory only on an NVIDIA GPU, and this renderer is on the CPU");
    }
    const Context::Binding binding(*context_);
    detail::require(!needs_tiles(layout.get_size()),
                    "a frame that stays on the GPU has at most 16 million pixels");
    upload(batches);
    CudaSink sink(context_->gl(), caches_->cuda ? *caches_->cuda : caches_->cuda.emplace(), layout);
    draw(batches, layout, sink);
    return sink.finish();
}

} // namespace burnish
