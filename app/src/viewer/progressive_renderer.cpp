#include "viewer/progressive_renderer.hpp"

#include "staging.hpp"

#include <span>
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

void ProgressiveRenderer::report(const std::function<void(Result&)>& write) {
    const std::scoped_lock lock(mutex_);
    write(result_);
    on_result_();
}

bool ProgressiveRenderer::is_cancelled(std::chrono::milliseconds timeout) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, timeout, [&] { return has_work_; });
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
            report([&](Result& result) { result.problem = error.what(); });
        }
    }
}

Frame ProgressiveRenderer::render(const Request& request, RenderOptions options) {
    std::shared_ptr<void> held = lock_scene_();
    if (options.quality == Quality::BEST) {
        held = with_file_shadows(*request.root, std::move(held));
    }
    options.on_scene_released = [&] { held.reset(); };
    return renderer_.render(*request.root, request.surroundings, *request.camera, options);
}

void ProgressiveRenderer::serve(const Request& request, std::optional<glm::vec2> place) {
    RenderOptions options = request.options;
    if (place) {
        const Image ids =
            render(request, {.size = options.size, .outputs = {Output::ID}, .time = options.time}).get_id();
        const glm::vec2 size(ids.get_size().width, ids.get_size().height);
        const glm::ivec2 pixel = glm::clamp(*place * size, glm::vec2(0), size - 1.0f);
        report([&](Result& result) { result.picked_id = ids.at<std::uint32_t>(pixel.x, pixel.y); });
        return;
    }
    const Output output = options.outputs.front();
    const std::size_t first = renderer_.get_device() == "cpu" ? 0 : 1; // A GPU hardly notices anti-aliasing.
    for (const Step& step : std::span(steps).subspan(first, is_label(output) ? 1 : std::dynamic_extent)) {
        if (options.on_progress && is_cancelled(step.idle_time)) {
            return;
        }
        options.quality = step.quality;
        options.passes = std::min(request.options.passes, step.max_passes);
        const auto start = std::chrono::steady_clock::now();
        const Image picture = render(request, options).preview(output);
        report([&](Result& result) {
            result.picture = picture;
            result.quality = is_label(output) ? to_string(output) : step.name;
            result.stats = renderer_.get_stats();
            result.seconds = std::chrono::duration<float>(std::chrono::steady_clock::now() - start).count();
        });
        // Later steps can be cancelled. The first always finishes, so that a moving camera still gives
        // pictures.
        options.on_progress = [this] {
            if (is_cancelled()) {
                throw Cancelled();
            }
        };
    }
}

} // namespace burnish::viewer
