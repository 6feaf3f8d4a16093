#pragma once

#include "gl/context.hpp"
#include "passes/view_batch.hpp"
#include "read_back/cpu_sink.hpp"
#include "read_back/cuda_sink.hpp"
#include "read_back/framebuffer_sink.hpp"

#include <unordered_map>

namespace burnish {

/// One view that a caller wants.
struct ViewRequest {
    const Node* root;
    const Surroundings* surroundings;
    const Lens* lens;
    glm::mat4 pose; ///< The camera's world matrix.
};

/// Every device has targets of 16,384 a side, and few have the memory for them.
inline bool needs_tiles(Size size) {
    return std::max(size.width, size.height) > 16384 || size.area() > std::size_t{1} << 24U;
}

/// All that stands behind a `Renderer`: its context, and what it keeps there.
class Engine {
public:
    Engine(std::unique_ptr<Context> context, const RendererOptions& options);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine();

    Context& context() { return *context_; }
    const RendererOptions& options() const { return options_; }

    /// Reads the scenes, and splits the views into batches that the device can draw at once. It calls no
    /// OpenGL, and is the only step that must not overlap an edit.
    std::vector<ViewBatch> extract(std::span<const ViewRequest> requests, Size size,
                                   const RenderOptions& options);

    void prepare(const ViewBatch& batch, std::span<const Output> outputs);
    Frame draw(std::span<const ViewBatch> batches, const FrameLayout& layout);
    void draw_to_texture(const ViewBatch& batch, const std::shared_ptr<const TextureImage>& image);
    void draw_to_framebuffer(ViewBatch batch, const DrawOptions& options);
    CudaFrame draw_to_cuda(std::span<const ViewBatch> batches, const FrameLayout& layout);

private:
    struct CachedScene {
        std::weak_ptr<const Node> root;
        bool in_use = false; ///< Another thread may drop the scene while it is drawn.
        SceneCache cache;
    };

    /// What must go before the context does, and while it is current.
    struct Caches {
        Caches(Gl& gl, const RendererOptions& options) : resources(gl, options) {}

        Resources resources;
        std::unordered_map<std::uint64_t, CachedScene> scenes;
        StagingBuffers staging;
        std::optional<CudaBridge> cuda;
        GlTexture external_depth;
    };

    void check(Size size, const RenderOptions& options) const;
    int views_per_batch(std::size_t views, Size size, Quality quality) const;
    bool should_supersample(const FlatScene& scene, Size size, Quality quality) const;
    void upload(std::span<const ViewBatch> batches);
    ViewBatch metered(ViewBatch batch);
    void draw_view_batch(const ViewBatch& batch, const FrameLayout& layout, Sink& sink, ViewRange views);
    /// At once, in a frame of its own.
    Frame draw_now(const ViewBatch& batch, const std::vector<Output>& outputs);
    void draw_in_tiles(const ViewBatch& batch, const Frame& frame);
    void draw(std::span<const ViewBatch> batches, const FrameLayout& layout, Sink& sink);

    RendererOptions options_;
    std::unique_ptr<Context> context_;
    std::unique_ptr<Caches> caches_;
};

} // namespace burnish
