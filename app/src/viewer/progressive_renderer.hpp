#pragma once

#include "ground.hpp"
#include "viewer/overlay.hpp"

#include <burnish/render/renderer.hpp>

#include <condition_variable>
#include <mutex>
#include <thread>
#include <tuple>

namespace burnish::viewer {

/// Locks the scene until the result is destroyed.
using LockScene = std::function<std::shared_ptr<void>()>;

/// Renders on a worker thread, so that neither a slow frame nor a shader compile blocks the window. It draws
/// each request at the fastest quality first, and then at rising qualities until the next request comes.
class ProgressiveRenderer {
public:
    /// What the overlay shows.
    struct Guides {
        std::shared_ptr<const Node> selection;
        std::optional<Grid> grid;
        float scale = 1; ///< Pixels for each of the desktop's points.

        bool operator==(const Guides&) const = default;
    };

    struct Request {
        std::shared_ptr<const Node> root;
        Surroundings surroundings;
        std::shared_ptr<const Camera> camera;
        RenderOptions options;
        std::shared_ptr<Ground> ground; ///< Null for none. From here on only the worker may use it.
        bool refines = true;            ///< Whether it goes on to the best quality.
        Guides guides;
        /// Numbers the pictures from 1. A request that repeats it differs only in its guides, so the picture
        /// goes on refining.
        std::uint64_t revision = 0;
    };

    /// What the worker has finished since the last `take_result`.
    struct Result {
        Image picture;
        std::uint64_t root_serial = 0; ///< Of the node that the picture shows.
        std::optional<Image> overlay;  ///< An empty image if there are no guides.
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
    /// Whether the last request has had its first picture, or has failed.
    bool has_answered();

private:
    void work();
    void serve(const Request& request, std::optional<glm::vec2> place);
    void refine(const Request& request, const Image& overlay);
    Image draw_picture(const Request& request, const RenderOptions& options);
    std::shared_ptr<const Node> stand_on_ground(const Request& request, const RenderOptions& options);
    Image draw_overlay(const Request& request);
    Image draw_aov(const Node& root, const Request& request, Output output, float label_alpha);
    /// Releases `lock` once the scene has been read.
    Frame render(const Node& root, const Request& request, RenderOptions options, std::shared_ptr<void> lock);
    /// Waits for up to `timeout`, and throws if newer work has come.
    void cancel_if_superseded(std::chrono::milliseconds timeout = {});
    void report(const std::function<void(Result&)>& write);

    LockScene lock_scene_;
    std::function<void()> on_result_;
    Renderer renderer_;
    std::string driver_ = renderer_.get_driver();

    // Only the worker uses these.
    std::uint64_t revision_ = 0;
    std::size_t steps_done_ = 0; ///< For that revision.
    /// The ground whose shadow was baked last, and the scene's stamp and time at that moment.
    std::tuple<std::shared_ptr<Ground>, Stamp, float> baked_;

    std::mutex mutex_;
    std::condition_variable changed_;
    Request request_;
    std::optional<glm::vec2> pick_;
    bool has_work_ = false;
    bool is_stopping_ = false;
    std::uint64_t answered_revision_ = 0;
    Result result_;
    std::thread thread_{&ProgressiveRenderer::work, this};
};

} // namespace burnish::viewer
