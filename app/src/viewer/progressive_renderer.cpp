#include "viewer/progressive_renderer.hpp"

#include "staging.hpp"

#include <array>
#include <utility>

namespace burnish::viewer {
namespace {

using namespace std::chrono_literals;

struct Step {
    std::string_view name;
    Quality quality;
    int max_passes;
    std::chrono::milliseconds idle_time; ///< How long the view must be unchanged before this step.
};

constexpr std::array steps{Step{"fast", Quality::FAST, 1, 0ms}, Step{"good", Quality::GOOD, 1, 100ms},
                           Step{"refining", Quality::BEST, 4, 300ms}, Step{"best", Quality::BEST, 1024, 0ms}};

constexpr std::size_t rasterised_steps = 2;

struct Cancelled : std::exception {};

/// Makes the file lights cast shadows until the result is destroyed, and holds the scene's lock for as long.
std::shared_ptr<void> with_file_shadows(const Node& root, std::shared_ptr<void> lock) {
    const std::vector<std::shared_ptr<Light>> lights = shadowless_file_lights(root);
    set_cast_shadows(lights, true);
    return {nullptr, [lights, lock = std::move(lock)](void*) mutable {
                set_cast_shadows(lights, false);
                lock.reset();
            }};
}

} // namespace

ProgressiveRenderer::ProgressiveRenderer(const std::string& device, LockScene lock_scene,
                                         std::function<void()> on_result)
    : lock_scene_(std::move(lock_scene)), on_result_(std::move(on_result)),
      renderer_(device, {OnShaderError::FALLBACK, [this](const std::string& text) {
                             report([&](Result& result) { result.problem = text; });
                         }}) {}

ProgressiveRenderer::~ProgressiveRenderer() {
    {
        const std::scoped_lock lock(mutex_);
        has_work_ = is_stopping_ = true;
    }
    changed_.notify_one();
    thread_.join();
}

void ProgressiveRenderer::request(Request request) {
    const std::scoped_lock lock(mutex_);
    request_ = std::move(request);
    has_work_ = true;
    changed_.notify_one();
}

void ProgressiveRenderer::pick(const glm::vec2& place) {
    const std::scoped_lock lock(mutex_);
    pick_ = place;
    has_work_ = true;
    changed_.notify_one();
}

ProgressiveRenderer::Result ProgressiveRenderer::take_result() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(result_, {});
}

bool ProgressiveRenderer::has_answered() {
    const std::scoped_lock lock(mutex_);
    return answered_revision_ == request_.revision;
}

void ProgressiveRenderer::report(const std::function<void(Result&)>& write) {
    const std::scoped_lock lock(mutex_);
    write(result_);
    on_result_();
}

void ProgressiveRenderer::cancel_if_superseded(std::chrono::milliseconds timeout) {
    std::unique_lock lock(mutex_);
    if (changed_.wait_for(lock, timeout, [&] { return has_work_; })) {
        throw Cancelled();
    }
}

void ProgressiveRenderer::work() {
    while (true) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return has_work_; });
        if (is_stopping_) {
            return;
        }
        has_work_ = false;
        const Request request = request_;
        const std::optional<glm::vec2> place = std::exchange(pick_, {});
        lock.unlock();
        try {
            serve(request, place);
        } catch (const Cancelled&) {
            continue;
        } catch (const std::exception& error) {
            report([&](Result& result) {
                result.problem = error.what();
                answered_revision_ = request.revision;
            });
        }
    }
}

Frame ProgressiveRenderer::render(const Node& root, const Request& request, RenderOptions options,
                                  std::shared_ptr<void> lock) {
    options.on_scene_released = [&] { lock.reset(); };
    return renderer_.render(root, request.surroundings, *request.camera, options);
}

Image ProgressiveRenderer::draw_aov(const Node& root, const Request& request, Output output,
                                    float label_alpha) {
    const RenderOptions options{.size = request.options.size,
                                .outputs = {output},
                                .quality = Quality::FAST,
                                .time = request.options.time,
                                .label_alpha = label_alpha};
    return render(root, request, options, lock_scene_()).get(output);
}

std::shared_ptr<const Node> ProgressiveRenderer::stand_on_ground(const Request& request,
                                                                 const RenderOptions& options) {
    const std::tuple now(request.ground, request.root->get_subtree_stamp(), options.time);
    if (options.quality != Quality::BEST && baked_ != now) {
        request.ground->bake_shadow(renderer_, *request.root, options);
        baked_ = now;
    }
    return request.ground->under(*request.root, *request.camera, options.size.value_or(1));
}

Image ProgressiveRenderer::draw_picture(const Request& request, const RenderOptions& options) {
    const Output output = options.outputs.front();
    const bool has_ground = request.ground && !is_label(output);
    std::shared_ptr<void> lock = lock_scene_();
    const std::shared_ptr<const Node> root = has_ground ? stand_on_ground(request, options) : request.root;
    if (options.quality == Quality::BEST || has_ground) {
        lock = with_file_shadows(*root, std::move(lock));
    }
    return render(*root, request, options, std::move(lock)).preview(output);
}

Image ProgressiveRenderer::draw_overlay(const Request& request) {
    const Guides& guides = request.guides;
    if (!guides.selection && !guides.grid) {
        return {};
    }
    Image overlay = make_overlay(request.options.size.value_or(1));
    if (guides.grid) {
        draw_grid(overlay, draw_aov(*request.root, request, Output::DEPTH, request.options.label_alpha),
                  *guides.grid, *request.camera, guides.scale);
    }
    if (guides.selection) { // It is drawn alone, so that its outline shows where it is hidden too.
        constexpr float faintest_alpha = 0.01f;
        draw_outline(overlay, draw_aov(*guides.selection, request, Output::DEPTH, faintest_alpha),
                     2 * guides.scale);
    }
    return overlay;
}

void ProgressiveRenderer::serve(const Request& request, std::optional<glm::vec2> place) {
    if (place) {
        const Image ids = draw_aov(*request.root, request, Output::ID, request.options.label_alpha);
        const glm::vec2 size(ids.get_size().width, ids.get_size().height);
        const glm::ivec2 pixel = glm::clamp(*place * size, glm::vec2(0), size - 1.0f);
        report([&](Result& result) { result.picked_id = ids.at<std::uint32_t>(pixel.x, pixel.y); });
    }
    const Image overlay = draw_overlay(request);
    if (std::exchange(revision_, request.revision) != request.revision) {
        steps_done_ = 0;
    } else {
        report([&](Result& result) {
            result.overlay = overlay;
            result.stats.programs_compiled = renderer_.get_stats().programs_compiled;
        });
    }
    refine(request, overlay);
}

void ProgressiveRenderer::refine(const Request& request, const Image& overlay) {
    RenderOptions options = request.options;
    const Output output = options.outputs.front();
    const std::size_t first = renderer_.get_device() == "cpu" ? 0 : 1; // A GPU hardly notices anti-aliasing.
    const std::size_t end =
        is_label(output) ? first + 1 : (request.refines ? steps.size() : rasterised_steps);
    for (; first + steps_done_ < end; ++steps_done_) {
        const Step& step = steps.at(first + steps_done_);
        // The first step always finishes, so that a moving camera still gives pictures.
        if (steps_done_ > 0) {
            cancel_if_superseded(step.idle_time);
            options.on_progress = [this] { cancel_if_superseded(); };
        }
        options.quality = step.quality;
        options.passes = std::min(request.options.passes, step.max_passes);
        const auto start = std::chrono::steady_clock::now();
        const Image picture = draw_picture(request, options);
        report([&](Result& result) {
            result.picture = picture;
            result.root_serial = request.root->get_serial();
            result.overlay = overlay;
            result.quality = is_label(output) ? to_string(output) : step.name;
            result.stats = renderer_.get_stats();
            result.seconds = std::chrono::duration<float>(std::chrono::steady_clock::now() - start).count();
            answered_revision_ = request.revision;
        });
    }
}

} // namespace burnish::viewer
