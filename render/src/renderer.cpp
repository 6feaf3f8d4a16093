#include <burnish/render/renderer.hpp>

#include "gl/context.hpp"
#include "passes/color_pass.hpp"
#include "passes/drawing.hpp"

#include <burnish/core/detail/require.hpp>
#include <burnish/core/errors.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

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

} // namespace

class Renderer::Impl {
public:
    explicit Impl(std::string_view device) : context_(Context::open(device)) {
        const Context::Binding binding(*context_);
        max_side_ = std::min(context_->gl().integer(GL_MAX_TEXTURE_SIZE),
                             context_->gl().integer(GL_MAX_FRAMEBUFFER_WIDTH));
        resources_ = std::make_unique<Resources>(context_->gl());
    }
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;

    ~Impl() {
        try {
            const Context::Binding binding(*context_);
            scenes_.clear();
            resources_.reset();
        } catch (const DeviceError&) {
            // After a fork, any call into the driver may hang, so all is left to the end of the process.
            std::ignore = std::make_unique<decltype(scenes_)>(std::move(scenes_)).release();
            std::ignore = resources_.release();
            std::ignore = context_.release();
        }
    }

    Context& context() { return *context_; }

    /// Reads the scene. It calls no OpenGL, and is the only step that must not overlap an edit.
    Take extract(const Node& root, const Surroundings& surroundings, const Camera* camera,
                 const RenderOptions& options) {
        const Size size = options.size.value_or(camera ? camera->get_lens().default_size() : Size(1));
        check(size, options);
        CachedScene& cached = scenes_[root.get_serial()];
        cached.root = root.weak_from_this();
        cached.cache.extractor.update(root);

        Take take{.shots = {{.scene = &cached.cache, .sky = read_sky(surroundings)}},
                  .views = {},
                  .shape = {.size = size, .samples = options.quality == Quality::FAST ? 1 : 4},
                  .tone_mapping = options.tone_mapping,
                  .time = options.time};
        if (camera) {
            View view = make_view(camera->get_lens(), rigid_pose(camera->get_world_matrix()), size,
                                  cached.cache.flat().bounds);
            view.exposure = options.exposure;
            view.background = surroundings.background.color;
            take.views.push_back(view);
        }
        cached.in_use = true;
        if (options.on_scene_released) {
            options.on_scene_released();
        }
        return take;
    }

    void prepare(const Take& take) {
        const Context::Binding binding(*context_);
        upload(take);
        ColorPass(*resources_, take).prepare();
        context_->gl().check();
    }

    Frame draw(const Take& take, const std::vector<Output>& outputs) {
        Frame frame(take.shape.size, outputs);
        const Context::Binding binding(*context_);
        Gl& gl = context_->gl();
        gl.stats.draw_calls = gl.stats.triangles = 0;
        upload(take);
        begin_take(*resources_, take);
        Targets& targets = resources_->targets.get(take.shape);
        ColorPass(*resources_, take).run(targets, frame.has(Output::RADIANCE));

        for (const Output output : frame.get_outputs()) {
            Image image = frame.get(output);
            const PixelFormat format = PixelFormat::of(image);
            gl.GetTextureImage(
                targets.texture(output == Output::COLOR ? color_attachment : radiance_attachment).name(), 0,
                format.format, format.type, static_cast<GLsizei>(image.bytes().size()), image.bytes().data());
        }
        gl.check();
        return frame;
    }

private:
    struct CachedScene {
        std::weak_ptr<const Node> root;
        bool in_use = false; ///< Another thread may drop the scene while it is drawn.
        SceneCache cache;
    };

    void check(Size size, const RenderOptions& options) const {
        detail::require_within("exposure", options.exposure, 0);
        detail::require_finite("time", options.time);
        detail::require(!options.outputs.empty(), "outputs must name at least one output");
        if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_side_) {
            throw std::invalid_argument(
                fmt::format("size must be from 1 to {} a side on this device, not {}x{}", max_side_,
                            size.width, size.height));
        }
    }

    void upload(const Take& take) {
        std::erase_if(scenes_,
                      [](const auto& entry) { return !entry.second.in_use && entry.second.root.expired(); });
        for (auto& [serial, cached] : scenes_) {
            cached.in_use = false;
        }
        resources_->retire_dead();
        for (const Shot& shot : take.shots) {
            shot.scene->gpu.upload(shot.scene->flat(), *resources_);
        }
        resources_->free_spares();
    }

    std::unique_ptr<Context> context_;
    std::unique_ptr<Resources> resources_;
    std::unordered_map<std::uint64_t, CachedScene> scenes_;
    int max_side_ = 0;
};

std::vector<std::string> devices() {
    std::vector<std::string> names;
    for (const EglDevice& device : list_egl_devices()) {
        names.push_back(device.name);
    }
    return names;
}

Renderer::Renderer(std::string_view device) : impl_(std::make_unique<Impl>(device)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Renderer::Impl& Renderer::open() const {
    if (!impl_) {
        throw Error("the renderer is closed");
    }
    return *impl_;
}

Frame Renderer::render(const Scene& scene, const Camera& camera, const RenderOptions& options) {
    return render(scene, scene.get_surroundings(), camera, options);
}

Frame Renderer::render(const Node& root, const Surroundings& surroundings, const Camera& camera,
                       const RenderOptions& options) {
    return open().draw(open().extract(root, surroundings, &camera, options), options.outputs);
}

void Renderer::prepare(const Scene& scene, const RenderOptions& options) {
    open().prepare(open().extract(scene, scene.get_surroundings(), nullptr, options));
}

void Renderer::close() { impl_.reset(); }

const std::string& Renderer::get_device() const { return open().context().device(); }

const std::string& Renderer::get_driver() const { return open().context().driver(); }

RenderStats Renderer::get_stats() const { return open().context().gl().stats; }

} // namespace burnish
