#pragma once

#include "gl/context.hpp"
#include "gpu/scene_resources.hpp"
#include "read_back/cpu_sink.hpp"
#include "worlds/world_poser.hpp"

#include <unordered_map>

namespace burnish {

/// The outputs from which `Renderer::pick` is answered.
inline constexpr std::array pick_outputs{Output::ID, Output::TRIANGLE, Output::POSITION, Output::NORMAL};

/// All that stands behind a `Renderer`: its context, and what it keeps there. A call is `extract`, and then
/// one of the functions that take its batches.
class Engine {
public:
    Engine(std::unique_ptr<Context> context, const RendererOptions& options);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine();

    Context& context() { return *context_; }
    const RendererOptions& options() const { return options_; }

    /// Reads the scenes, and splits the views into batches. It calls no OpenGL, and is the only step that
    /// must not overlap an edit.
    std::vector<ViewBatch> extract(std::span<const ViewRequest> requests, Size size,
                                   const RenderOptions& options);

    /// Compiles and uploads for every plan that a camera could give this batch, and for picking.
    void prepare(ViewBatch batch, const RenderOptions& options);
    Frame draw(std::span<const ViewBatch> batches, const FrameLayout& wanted);
    void draw_to_texture(const ViewBatch& batch, const std::shared_ptr<const TextureImage>& image);
    void draw_to_framebuffer(ViewBatch batch, const DrawOptions& options);
    CudaFrame draw_to_cuda(std::span<const ViewBatch> batches, const FrameLayout& layout);
    /// The two `draw_worlds` functions extract the scene themselves, so no `extract` comes first.
    Frame draw_worlds(const Worlds& worlds, Cameras cameras, const RenderOptions& options);
    CudaFrame draw_worlds_to_cuda(const Worlds& worlds, Cameras cameras, const RenderOptions& options);
    Hits cast_rays(const ViewBatch& batch, std::span<const glm::vec3> origins,
                   std::span<const glm::vec3> directions, float max_distance);
    std::shared_ptr<Snapshot> snapshot(const Node& root, const Camera& camera, float time);

private:
    struct CachedScene {
        explicit CachedScene(std::size_t max_rows) : extractor(max_rows) {}

        std::weak_ptr<const void> owner; ///< Its root, a snapshot, or the list of some worlds.
        std::uint64_t last_call = 0; ///< It is kept during that call, even if another thread drops the scene.
        Extractor extractor;
        SceneResources resources;
        std::optional<WorldPoser> poser;
    };

    /// The GPU objects, which must be destroyed before the context, and while it is current.
    struct Caches {
        Caches(Gl& gl, const RendererOptions& options)
            : resources(gl, options), targets(gl), metering_targets(gl) {}

        Resources resources;
        TargetPool targets;
        TargetPool metering_targets; ///< A separate pool, so that they do not evict the main targets.
        std::unordered_map<std::uint64_t, CachedScene> scenes;
        StagingBuffers staging;
        std::optional<CudaBridge> cuda;
        GlTexture external_depth;
    };

    void begin_call();
    void upload();
    void finish_call();
    ViewBatch metered(ViewBatch batch);
    void draw_batch(const ViewBatch& batch, std::span<const Output> outputs, TargetPool& pool, Sink& sink,
                    int first_view);
    void draw_batches(std::span<const ViewBatch> batches, std::span<const Output> outputs, Sink& sink,
                      int first_view = 0);
    void draw_in_tiles(const ViewBatch& batch, const Frame& frame);
    StagingBuffers* staging();
    CudaFrame fill_cuda_frame(const FrameLayout& layout, const std::function<void(Sink&)>& draw);

    // snapshots.cpp
    /// Gives the batches the view that their flow leads to, if the options ask for flow.
    void add_snapshot(std::span<ViewBatch> batches, const RenderOptions& options);

    // worlds/draw_worlds.cpp
    void draw_worlds(const Worlds& given, Cameras cameras, Size size, const RenderOptions& options,
                     Sink& sink);
    void draw_each_world(const Worlds& worlds, Cameras cameras, Size size, const RenderOptions& options,
                         Sink& sink);
    CachedScene& extract_world(const Worlds& worlds, const Overrides& overrides);

    RendererOptions options_;
    std::unique_ptr<Context> context_;
    std::unique_ptr<Caches> caches_;
    std::size_t max_rows_ = 0;
    std::uint64_t call_ = 0; ///< Counts the extractions.
};

} // namespace burnish
