#include "engine.hpp"

#include "passes/color_pass.hpp"
#include "passes/drawing.hpp"
#include "passes/label_pass.hpp"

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
            surroundings.background.shows_environment};
}

void add_view(Take& take, SceneCache& scene, const Viewing& viewing, const RenderOptions& options) {
    if (take.shots.empty() || take.shots.back().scene != &scene) {
        take.shots.push_back({.scene = &scene,
                              .sky = read_sky(*viewing.surroundings),
                              .first_view = static_cast<int>(take.views.size()),
                              .view_count = 0});
    }
    ++take.shots.back().view_count;
    View& view = take.views.emplace_back(
        make_view(*viewing.lens, rigid_pose(viewing.pose), take.shape.size, scene.flat().bounds));
    view.exposure = options.exposure;
    view.background = viewing.surroundings->background.color;
}

bool wants_color(std::span<const Output> outputs) { return !std::ranges::all_of(outputs, is_label); }

} // namespace

Engine::Engine(std::string_view device) : context_(Context::open(device)) {
    const Context::Binding binding(*context_);
    max_side_ = std::min(context_->gl().integer(GL_MAX_TEXTURE_SIZE),
                         context_->gl().integer(GL_MAX_FRAMEBUFFER_WIDTH));
    caches_ = std::make_unique<Caches>(context_->gl());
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
    detail::require_within("exposure", options.exposure, 0);
    detail::require_finite("time", options.time);
    detail::require(!options.outputs.empty(), "outputs must name at least one output");
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_side_) {
        throw std::invalid_argument(fmt::format("size must be from 1 to {} a side on this device, not {}x{}",
                                                max_side_, size.width, size.height));
    }
}

/// The takes are of even size, so that one set of targets serves them all.
int Engine::views_per_take(std::size_t views, Size size) const {
    const Gl& gl = context_->gl();
    const std::size_t most_pixels =
        gl.is_cpu ? 1U << 18U : 1U << 21U; // A CPU does best while the targets fit its cache.
    const std::size_t most = gl.ARB_shader_viewport_layer_array
                                 ? std::clamp<std::size_t>(most_pixels / size.area(), 1, detail::max_views)
                                 : 1;
    const std::size_t takes = (views + most - 1) / most;
    return static_cast<int>((views + takes - 1) / takes);
}

std::vector<Take> Engine::extract(std::span<const Viewing> viewings, Size size,
                                  const RenderOptions& options) {
    check(size, options);
    const TargetShape shape{.size = size,
                            .layers = views_per_take(viewings.size(), size),
                            .samples = options.quality == Quality::FAST ? 1 : 4};
    std::vector<Take> takes;
    std::unordered_set<const Node*> read;
    for (const Viewing& viewing : viewings) {
        CachedScene& cached = caches_->scenes[viewing.root->get_serial()];
        if (read.insert(viewing.root).second) {
            cached.root = viewing.root->weak_from_this();
            cached.in_use = true;
            cached.cache.extractor.update(*viewing.root);
        }
        if (takes.empty() || std::ssize(takes.back().views) == shape.layers) {
            takes.push_back({.shots = {},
                             .views = {},
                             .shape = shape,
                             .tone_mapping = options.tone_mapping,
                             .time = options.time});
        }
        add_view(takes.back(), cached.cache, viewing, options);
    }
    if (options.on_scene_released) {
        options.on_scene_released();
    }
    return takes;
}

void Engine::upload(std::span<const Take> takes) {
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

void Engine::draw(std::span<const Take> takes, const FrameLayout& layout, Sink& sink) {
    Resources& resources = caches_->resources;
    resources.gl.stats.draw_calls = resources.gl.stats.triangles = 0;
    upload(takes);
    ViewRange views;
    for (const Take& take : takes) {
        begin_take(resources, take);
        Targets& targets = resources.targets.get(take.shape);
        if (wants_color(layout.get_outputs())) {
            ColorPass(resources, take).run(targets, layout.has(Output::RADIANCE));
        }
        draw_labels(resources, take, targets, layout.get_outputs());
        views = {views.first + views.count, static_cast<int>(take.views.size())};
        sink.receive(targets, views);
    }
    resources.gl.check();
}

Frame Engine::draw(std::span<const Take> takes, const FrameLayout& layout) {
    const Context::Binding binding(*context_);
    HostSink sink(context_->gl(), caches_->staging, layout);
    draw(takes, layout, sink);
    return sink.finish();
}

CudaFrame Engine::draw_to_cuda(std::span<const Take> takes, const FrameLayout& layout) {
    if (context_->gl().is_cpu) {
        throw DeviceError(
            "frames can stay in CUDA's memory only on an NVIDIA GPU, and this renderer is on the CPU");
    }
    const Context::Binding binding(*context_);
    CudaSink sink(context_->gl(), caches_->cuda ? *caches_->cuda : caches_->cuda.emplace(), layout);
    draw(takes, layout, sink);
    return sink.finish();
}

} // namespace burnish
