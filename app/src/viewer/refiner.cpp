#include "viewer/refiner.hpp"

#include <span>
#include <utility>

namespace burnish::viewer {
namespace {

using namespace std::chrono_literals;

struct Step {
    std::string_view name;
    Quality quality;
    int most_passes;
    std::chrono::milliseconds rest; ///< How long all must have been still before it begins.
};

constexpr std::array steps{Step{"fast", Quality::FAST, 1, 0ms}, Step{"good", Quality::GOOD, 1, 100ms},
                           Step{"refining", Quality::BEST, 4, 300ms}, Step{"best", Quality::BEST, 1024, 0ms}};

struct Overtaken : std::exception {};

} // namespace

Refiner::Refiner(const std::string& device, LockScene lock_scene, std::function<void()> on_news)
    : lock_scene_(std::move(lock_scene)), on_news_(std::move(on_news)),
      renderer_(device, {OnShaderError::FALLBACK, [this](const std::string& text) {
                             report([&](News& news) { news.problem = text; });
                         }}) {}

Refiner::~Refiner() {
    {
        const std::scoped_lock lock(mutex_);
        has_work_ = is_stopping_ = true;
    }
    changed_.notify_one();
    thread_.join();
}

void Refiner::request(Request request) {
    const std::scoped_lock lock(mutex_);
    request_ = std::move(request);
    has_work_ = true;
    changed_.notify_one();
}

void Refiner::pick(const glm::vec2& place) {
    const std::scoped_lock lock(mutex_);
    pick_ = place;
    has_work_ = true;
    changed_.notify_one();
}

Refiner::News Refiner::take_news() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(news_, {});
}

void Refiner::report(const std::function<void(News&)>& write) {
    const std::scoped_lock lock(mutex_);
    write(news_);
    on_news_();
}

bool Refiner::is_overtaken(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, patience, [&] { return has_work_; });
}

void Refiner::work() {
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
        } catch (const Overtaken&) {
            continue;
        } catch (const std::exception& error) {
            report([&](News& news) { news.problem = error.what(); });
        }
    }
}

Frame Refiner::render(const Request& request, RenderOptions options) {
    std::shared_ptr<void> held = lock_scene_();
    options.on_scene_released = [&] { held.reset(); };
    return renderer_.render(*request.root, request.surroundings, *request.camera, options);
}

void Refiner::serve(const Request& request, std::optional<glm::vec2> place) {
    RenderOptions options = request.options;
    if (place) {
        const Image ids =
            render(request, {.size = options.size, .outputs = {Output::ID}, .time = options.time}).get_id();
        const glm::vec2 size(ids.get_size().width, ids.get_size().height);
        const glm::ivec2 pixel = glm::clamp(*place * size, glm::vec2(0), size - 1.0f);
        report([&](News& news) { news.picked_id = ids.at<std::uint32_t>(pixel.x, pixel.y); });
        return;
    }
    const Output output = options.outputs.front();
    const std::size_t first = renderer_.get_device() == "cpu" ? 0 : 1; // A GPU hardly notices anti-aliasing.
    for (const Step& step : std::span(steps).subspan(first, is_label(output) ? 1 : std::dynamic_extent)) {
        if (options.on_progress && is_overtaken(step.rest)) {
            return;
        }
        options.quality = step.quality;
        options.passes = std::min(request.options.passes, step.most_passes);
        const auto start = std::chrono::steady_clock::now();
        const Image picture = render(request, options).preview(output);
        report([&](News& news) {
            news.picture = picture;
            news.quality = is_label(output) ? to_string(output) : step.name;
            news.stats = renderer_.get_stats();
            news.seconds = std::chrono::duration<float>(std::chrono::steady_clock::now() - start).count();
        });
        // Only the first step is always finished, so that a camera which keeps moving still shows.
        options.on_progress = [this] {
            if (is_overtaken()) {
                throw Overtaken();
            }
        };
    }
}

} // namespace burnish::viewer
