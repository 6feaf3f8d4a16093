#include "engine.hpp"

#include "metering.hpp"
#include "passes/color_pass.hpp"
#include "passes/drawing.hpp"
#include "passes/label_pass.hpp"
#include "read_back/texture_sink.hpp"

#include <burnish/core/detail/require.hpp>
#include <burnish/core/errors.hpp>

#include <fmt/core.h>

#include <unordered_set>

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

void add_view(Take& take, SceneCache& scene, const Viewing& viewing, const RenderOptions& options) {
    if (take.shots.empty() || take.shots.back().scene != &scene) {
        take.shots.push_back({.scene = &scene,
                              .sky = read_sky(*viewing.surroundings),
                              .shadows = viewing.surroundings->shadows,
                              .first_view = static_cast<int>(take.views.size()),
                              .view_count = 0});
    }
    ++take.shots.back().view_count;
    View& view = take.views.emplace_back(
        make_view(*viewing.lens, rigid_pose(viewing.pose), take.shape.size, scene.flat().bounds));
    view.exposure = options.exposure;
    view.background = viewing.surroundings->background.color;
}

/// Every device has targets of 16,384 a side, and few have the memory for them.
bool needs_tiles(Size size) {
    return std::max(size.width, size.height) > 16384 || size.area() > std::size_t{1} << 24U;
}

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
    : context_(std::move(context)) {
    const Context::Binding binding(*context_);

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

/// The takes are of even size, so that one set of targets serves them all.
int Engine::views_per_take(std::size_t views, Size size, Quality quality) const {
    if (quality == Quality::BEST || needs_tiles(size)) {
        return 1;
    }
    const Gl& gl = context_->gl();
    const std::size_t most_pixels =
        gl.is_cpu ? 1U << 18U : 1U << 21U; // A CPU does best while the targets fit its cache.
    const std::size_t most = gl.ARB_shader_viewport_layer_array
                                 ? std::clamp<std::size_t>(most_pixels / size.area(), 1, detail::max_views)
                                 : 1;
    const std::size_t takes = (views + most - 1) / most;
    return static_cast<int>((views + takes - 1) / takes);
}

/// llvmpipe shades every block of a multisampled triangle, hidden or not, and sets such triangles up slowly.
/// Where they are many for the work in a pixel, four times the pixels cost less.
bool Engine::should_supersample(const FlatScene& scene, Size size, Quality quality) const {
    if (!context_->gl().is_cpu || context_->is_hosts() || quality != Quality::GOOD ||
        std::max(size.width, size.height) > 2048) {
        return false;
    }
    std::size_t maps = 0;
    for (const Batch& batch : scene.batches) {
        if (!batch.mesh->has_faces() || batch.key.has_effects()) { // Their widths are in pixels.
            return false;
        }
        maps = std::max(maps, batch.images.size());
    }
    constexpr std::uint64_t even_pixels_per_triangle = 8;
    return scene.triangles * even_pixels_per_triangle > size.area() * (1 + maps);
}

std::vector<Take> Engine::extract(std::span<const Viewing> viewings, Size size,
                                  const RenderOptions& options) {
    check(size, options);
    TargetShape shape{.size = size,
                      .layers = views_per_take(viewings.size(), size, options.quality),
                      .samples = options.quality == Quality::FAST ? 1 : 4};
    std::vector<Take> takes;
    std::unordered_set<const Node*> read;
    for (const Viewing& viewing : viewings) {
        CachedScene& cached = caches_->scenes[viewing.root->get_serial()];
        if (read.insert(viewing.root).second) {
            cached.root = viewing.root->weak_from_this();
            cached.in_use = true;
            cached.cache.extractor.update(*viewing.root, viewing.surroundings->shadows.casters.lock().get());
        }
        shape.supersampled = should_supersample(cached.cache.flat(), size, options.quality);
        if (takes.empty() || std::ssize(takes.back().views) == shape.layers || takes.back().shape != shape) {
            takes.push_back({.shots = {},
                             .views = {},
                             .shape = shape,
                             .tone_mapping = options.tone_mapping,
                             .time = options.time,
                             .passes = options.quality == Quality::BEST ? options.passes : 0,
                             .bloom = options.bloom,
                             .auto_exposure = options.auto_exposure,
                             .on_progress = options.on_progress});
        }
        add_view(takes.back(), cached.cache, viewing, options);
    }
    if (options.on_scene_released) {
        options.on_scene_released();
    }
    return takes;
}

void Engine::upload(std::span<const Take> takes) {
    context_->gl().stats.draw_calls = context_->gl().stats.triangles = 0;
    std::erase_if(caches_->scenes,
                  [](const auto& entry) { return !entry.second.in_use && entry.second.root.expired(); });
    for (auto& [serial, cached] : caches_->scenes) {
        cached.in_use = false;
    }
    Resources& resources = caches_->resources;
    resources.retire_dead();
    for (const Take& take : takes) {
        for (const Shot& shot : take.shots) {
            shot.scene->gpu.upload(shot.scene->flat(), resources);
        }
    }
    resources.free_spares();
}

void Engine::prepare(const Take& take, std::span<const Output> outputs) {
    const Context::Binding binding(*context_);
    upload({&take, 1});
    if (wants_color(outputs)) {
        ColorPass(caches_->resources, take).prepare();
    }
    prepare_labels(caches_->resources, take, outputs);
    context_->gl().check();
}

void Engine::draw_take(const Take& take, const FrameLayout& layout, Sink& sink, ViewRange views) {
    Resources& resources = caches_->resources;
    take.report_progress();
    begin_take(resources, take);
    Targets& targets = resources.targets.get(take.shape);
    if (wants_color(layout.get_outputs())) {
        ColorPass(resources, take).run(targets, layout.has(Output::RADIANCE));
    }
    draw_labels(resources, take, targets, layout.get_outputs());
    sink.receive(targets, views);
}

Frame Engine::draw_now(const Take& take, const std::vector<Output>& outputs) {
    const auto count = static_cast<int>(take.views.size());
    const FrameLayout layout(take.shape.size, outputs, count);
    HostSink sink(context_->gl(), caches_->staging, layout);
    draw_take(take, layout, sink, {0, count});
    context_->gl().check();
    return sink.finish();
}

Take Engine::metered(Take take) {
    if (!take.auto_exposure) {
        return take;
    }
    Take small = take;
    small.shape = {.size = metering_size, .layers = take.shape.layers};
    small.passes = 0;
    small.bloom = 0;
    small.host_depth = 0;
    const Frame frame = draw_now(small, {Output::RADIANCE});
    for (int i = 0; i < std::ssize(take.views); ++i) {
        take.views[i].exposure *= meter(frame[i].get_radiance());
    }
    return take;
}

void Engine::draw_in_tiles(const Take& take, const Frame& frame) {
    const glm::ivec2 whole(take.shape.size.width, take.shape.size.height);
    const glm::ivec2 part = glm::min(whole, 2048);
    Take tile = take;
    tile.shape.size = {part.x, part.y};
    for (glm::ivec2 corner(0); corner.y < whole.y; corner.y += part.y) {
        for (corner.x = 0; corner.x < whole.x; corner.x += part.x) {
            tile.views = {cropped(take.views.front(), whole, corner, part)};
            const Frame drawn = draw_now(tile, frame.get_outputs());
            for (const Output output : frame.get_outputs()) {
                paste(drawn.get(output), frame.get(output), corner);
            }
        }
    }
}

void Engine::draw(std::span<const Take> takes, const FrameLayout& layout, Sink& sink) {
    ViewRange views;
    for (const Take& take : takes) {
        views = {views.first + views.count, static_cast<int>(take.views.size())};
        draw_take(metered(take), layout, sink, views);
    }
    context_->gl().check();
}

Frame Engine::draw(std::span<const Take> takes, const FrameLayout& layout) {
    const Context::Binding binding(*context_);
    upload(takes);
    if (needs_tiles(layout.get_size())) {
        Frame frame(layout);
        for (int i = 0; i < std::ssize(takes); ++i) {
            draw_in_tiles(metered(takes[i]), layout.get_count() ? frame[i] : frame);
        }
        return frame;
    }
    HostSink sink(context_->gl(), caches_->staging, layout);
    draw(takes, layout, sink);
    return sink.finish();
}

void Engine::draw_to_texture(const Take& take, const std::shared_ptr<const TextureImage>& image) {
    detail::require(!needs_tiles(take.shape.size),
                    "a texture that is rendered has at most 16 million pixels");
    const Context::Binding binding(*context_);
    upload({&take, 1});
    TextureSink sink(caches_->resources, image);
    draw({&take, 1}, {take.shape.size, {Output::COLOR}}, sink);
}

void Engine::draw_to_host(Take take, const DrawOptions& options) {
    detail::require(!needs_tiles(take.shape.size), "a viewport has at most 16 million pixels");
    const Context::Binding binding(*context_);
    upload({&take, 1});
    FramebufferSink sink(caches_->resources, options);
    take.host_depth = sink.copy_depth(caches_->host_depth);
    draw({&take, 1}, {take.shape.size, {Output::COLOR}}, sink);
}

CudaFrame Engine::draw_to_cuda(std::span<const Take> takes, const FrameLayout& layout) {
    if (context_->gl().is_cpu) {
        throw DeviceError(
            "frames can stay in CUDA's memory only on an NVIDIA GPU, and this renderer is on the CPU");
    }
    const Context::Binding binding(*context_);
    detail::require(!needs_tiles(layout.get_size()),
                    "a frame that stays on the GPU has at most 16 million pixels");
    upload(takes);
    CudaSink sink(context_->gl(), caches_->cuda ? *caches_->cuda : caches_->cuda.emplace(), layout);
    draw(takes, layout, sink);
    return sink.finish();
}

} // namespace burnish
