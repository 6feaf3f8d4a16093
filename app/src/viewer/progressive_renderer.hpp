#pragma once

#include <burnish/render/renderer.hpp>

#include <condition_variable>
#include <mutex>
#include <thread>

namespace burnish::viewer {

/// Locks the scene until the result is destroyed.
using LockScene = std::function<std::shared_ptr<void>()>;

/// Renders on a worker thread, so that neither a slow frame nor a shader compile blocks the window. It draws
/// each request at the fastest quality first, and then at rising qualities until the next request comes.
class ProgressiveRenderer {
public:
    struct Request {
        std::shared_ptr<const Node> root;
        Surroundings surroundings;
        std::shared_ptr<const Camera> camera;
        RenderOptions options;
    };

    /// What the worker has finished since the last `take_result`.
    struct Result {
        Image picture;
        std::string_view quality;
        RenderStats stats;
        float seconds = 0;
        std::optional<std::uint32_t> picked_id;
        std::string problem;
    };

    /// `on_result` is called on the worker thread.
    ProgressiveRenderer(const std::string& device, LockScene lock_scene, std::function<void()> on_result);
    ProgressiveRenderer(const ProgressiveRenderer&) = delete;
    ProgressiveRenderer& operator=(const ProgressiveRenderer&) = delete;
    ~ProgressiveRenderer();

    const std::string& driver() const { return driver_; }

    /// Replaces any request that has not been started.
    void request(Request request);
    /// Asks for the id of the node at a point of the last request's picture, in coordinates from 0 to 1.
    void pick(const glm::vec2& place);
    Result take_result();

private:
    void work();
    void serve(const Request& request, std::optional<glm::vec2> place);
    Frame render(const Request& request, RenderOptions options);
    /// Waits for up to `timeout`, and returns whether newer work has superseded the current request.
    bool is_cancelled(std::chrono::milliseconds timeout = {});
    void report(const std::function<void(Result&)>& write);

    LockScene lock_scene_;
    std::function<void()> on_result_;
    Renderer renderer_;
    std::string driver_ = renderer_.get_driver();

    std::mutex mutex_;
    std::condition_variable changed_;
    Request request_;
    std::optional<glm::vec2> pick_;
    bool has_work_ = false;
    bool is_stopping_ = false;
    Result result_;
    std::thread thread_{&ProgressiveRenderer::work, this};
};

} // namespace burnish::viewer
