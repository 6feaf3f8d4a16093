// The public entry points. Each checks its arguments, and turns them into `ViewRequest`s for the engine.
#include <burnish/render/renderer.hpp>

#include "engine.hpp"

#include <burnish/core/detail/precise.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/core/errors.hpp>

#include <fmt/format.h>

#include <set>

namespace burnish {
namespace {

glm::dmat4 pose_of(const Camera& camera) { return {detail::world_matrix_of(&camera)}; }

ViewRequest request_for(const Scene& scene, const Camera& camera) {
    return {&scene, &scene.get_surroundings(), &camera.get_lens(), pose_of(camera)};
}

std::size_t count_views(const Views& views) {
    detail::require(!views.scenes.empty() && !views.cameras.empty(),
                    "a batch needs at least one scene and one camera");
    detail::require(std::ranges::count(views.scenes, nullptr) + std::ranges::count(views.cameras, nullptr) ==
                        0,
                    "a scene or camera of the batch is missing");
    detail::require(views.poses.empty() || views.cameras.size() == 1, "poses go with one camera");
    const std::size_t cameras = views.poses.empty() ? views.cameras.size() : views.poses.size();
    if (views.scenes.size() > 1 && cameras > 1 && views.scenes.size() != cameras) {
        throw std::invalid_argument(fmt::format("the batch has {} scenes for {} {}", views.scenes.size(),
                                                cameras, views.poses.empty() ? "cameras" : "poses"));
    }
    detail::require(views.scenes.size() > 1 ||
                        std::set(views.cameras.begin(), views.cameras.end()).size() == views.cameras.size(),
                    "the batch has the same camera object twice, which would give one view twice: copy the "
                    "camera, or give poses");
    return std::max(views.scenes.size(), cameras);
}

std::vector<ViewRequest> requests_for(const Views& views) {
    std::vector<ViewRequest> requests;
    for (std::size_t i = 0, count = count_views(views); i < count; ++i) {
        ViewRequest& request = requests.emplace_back(
            request_for(*views.scenes[i % views.scenes.size()], *views.cameras[i % views.cameras.size()]));
        if (!views.poses.empty()) {
            const glm::mat4& pose = views.poses[i % views.poses.size()];
            detail::require_affine("a pose", pose);
            request.pose = pose;
        }
    }
    return requests;
}

template <class Draw>
auto draw_batch(Engine& engine, const Views& views, const RenderOptions& options, Draw draw) {
    const std::vector<ViewRequest> requests = requests_for(views);
    const FrameLayout layout(options.size.value_or(requests.front().lens->default_size()), options.outputs,
                             static_cast<int>(requests.size()));
    return draw(engine.extract(requests, layout.get_size(), options), layout);
}

std::shared_ptr<Node> find_by_id(const Node& root, std::uint32_t id) {
    std::shared_ptr<const Node> found;
    traverse(root, 0, [&](const Node& node, int) {
        if (node.get_id() == id) {
            found = node.shared_from_this();
        }
        return found ? std::nullopt : std::optional(0);
    });
    return std::const_pointer_cast<Node>(found);
}

} // namespace

std::vector<std::string> devices() {
    std::vector<std::string> names;
    for (const EglDevice& device : list_egl_devices()) {
        names.push_back(device.name);
    }
    return names;
}

Renderer::Renderer(std::string_view device, const RendererOptions& options)
    : Renderer(std::make_unique<Engine>(
          Context::open(device, options.on_device_warning ? options.on_device_warning : options.on_warning),
          options)) {}
Renderer::Renderer(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Renderer Renderer::from_current_context(const GetProcAddress& get_proc_address,
                                        const RendererOptions& options) {
    detail::require(get_proc_address != nullptr, "get_proc_address is null");
    return Renderer(std::make_unique<Engine>(std::make_unique<Context>(get_proc_address), options));
}

Engine& Renderer::ready() {
    if (Context& context = open().context(); context.gl().is_lost && !context.is_external()) {
        engine_ = std::make_unique<Engine>(Context::open(context.device()), engine_->options());
    }
    return *engine_;
}

Engine& Renderer::open() const {
    if (!engine_) {
        throw Error("the renderer is closed");
    }
    return *engine_;
}

Frame Renderer::render(const Scene& scene, const Camera& camera, const RenderOptions& options) {
    return render(scene, scene.get_surroundings(), camera, options);
}

Frame Renderer::render(const Node& root, const Surroundings& surroundings, const Camera& camera,
                       const RenderOptions& options) {
    const Size size = options.size.value_or(camera.get_lens().default_size());
    const ViewRequest request{&root, &surroundings, &camera.get_lens(), pose_of(camera)};
    const std::vector<ViewBatch> batches = ready().extract({&request, 1}, size, options);
    return open().draw(batches, {size, options.outputs});
}

Frame Renderer::render_batch(const Views& views, const RenderOptions& options) {
    return draw_batch(ready(), views, options, [&](const auto& batches, const FrameLayout& layout) {
        return open().draw(batches, layout);
    });
}

CudaFrame Renderer::render_batch_to_cuda(const Views& views, const RenderOptions& options) {
    return draw_batch(ready(), views, options, [&](const auto& batches, const FrameLayout& layout) {
        return open().draw_to_cuda(batches, layout);
    });
}

Frame Renderer::render_worlds(const Worlds& worlds, const std::vector<std::shared_ptr<const Camera>>& cameras,
                              const RenderOptions& options) {
    return ready().draw_worlds(worlds, cameras, options);
}

CudaFrame Renderer::render_worlds_to_cuda(const Worlds& worlds,
                                          const std::vector<std::shared_ptr<const Camera>>& cameras,
                                          const RenderOptions& options) {
    return ready().draw_worlds_to_cuda(worlds, cameras, options);
}

void Renderer::render_to_texture(const Scene& scene, const Camera& camera, const Texture& texture,
                                 const RenderOptions& options) {
    detail::require(options.size.value_or(texture.get_size()) == texture.get_size(),
                    "size differs from the texture's");
    detail::require(options.outputs == std::vector{Output::COLOR}, "a texture takes the colour alone");
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): another thread may replace it
    const std::shared_ptr<const TextureImage> image = texture.get_image();
    const ViewRequest request = request_for(scene, camera);
    ready().draw_to_texture(open().extract({&request, 1}, texture.get_size(), options).front(), image);
}

void Renderer::draw(const Scene& scene, const Camera& camera, const DrawOptions& options) {
    detail::require(open().context().is_external(), "draw needs a renderer from from_current_context");
    detail::require(camera.get_lens().near && camera.get_lens().far,
                    "draw needs a camera that states near and far, as your depth buffer has them");
    detail::require(camera.get_lens().model == LensModel::PINHOLE,
                    "draw cannot take a lens that bends its rays, since it has no depth buffer");
    if (options.viewport.z < 1 || options.viewport.w < 1) {
        throw std::invalid_argument(
            fmt::format("draw needs a viewport of (x, y, width, height) with at least one pixel, not {}x{}",
                        options.viewport.z, options.viewport.w));
    }
    Surroundings surroundings = scene.get_surroundings();
    if (!options.clear) {
        surroundings.background = {.shows_environment = surroundings.background.shows_environment};
    }
    const ViewRequest request{&scene, &surroundings, &camera.get_lens(), pose_of(camera)};
    open().draw_to_framebuffer(
        open().extract({&request, 1}, {options.viewport.z, options.viewport.w}, options.render).front(),
        options);
}

std::optional<Pick> Renderer::pick(const Scene& scene, const Camera& camera, Size size,
                                   const glm::vec2& pixel, float time) {
    const glm::vec2 from_corner = detail::require_finite("pixel", pixel) + 0.5f;
    if (std::min(from_corner.x, from_corner.y) < 0 || from_corner.x > static_cast<float>(size.width) ||
        from_corner.y > static_cast<float>(size.height)) {
        throw std::invalid_argument(fmt::format("the pixel ({}, {}) lies outside a picture of {}x{}", pixel.x,
                                                pixel.y, size.width, size.height));
    }
    const ViewRequest request = request_for(scene, camera);
    std::vector<ViewBatch> batches =
        ready().extract({&request, 1}, size, {.quality = Quality::FAST, .time = time});
    if (!batches[0].method.has_lens) {
        batches[0].method = {}; // One pixel is not worth a BVH.
    }
    batches[0].shape.size = 1;
    batches[0].views[0] = cropped(batches[0].views[0], {size.width, size.height}, pixel, {1, 1});
    const Frame frame = open().draw(batches, {1, {pick_outputs.begin(), pick_outputs.end()}});
    const std::shared_ptr<Node> node = find_by_id(scene, frame.get_id().at<std::uint32_t>(0, 0));
    if (!node) {
        return std::nullopt;
    }
    const auto vector = [](const Image& image) {
        return glm::vec3(image.at<float>(0, 0, 0), image.at<float>(0, 0, 1), image.at<float>(0, 0, 2));
    };
    return Pick{node, frame.get(Output::TRIANGLE).at<std::int32_t>(0, 0), vector(frame.get_position()),
                vector(frame.get_normal())};
}

Hits Renderer::cast_rays(const Scene& scene, std::span<const glm::vec3> origins,
                         std::span<const glm::vec3> directions, const RayOptions& options) {
    if (origins.size() != directions.size()) {
        throw std::invalid_argument(
            fmt::format("there are {} origins for {} directions", origins.size(), directions.size()));
    }
    detail::require(options.max_distance >= 0, "max_distance must be 0 or more");
    for (std::size_t i = 0; i < origins.size(); ++i) {
        detail::require_finite("an origin", origins[i]);
        detail::require(detail::require_finite("a direction", directions[i]) != glm::vec3(0),
                        "a direction is 0");
    }
    // Hooks take the first origin for the eye.
    const Lens lens;
    ViewRequest request{&scene, &scene.get_surroundings(), &lens, glm::mat4(1)};
    request.pose[3] = glm::dvec4(origins.empty() ? glm::vec3(0) : origins.front(), 1);
    const std::vector<ViewBatch> batches = ready().extract({&request, 1}, 1,
                                                           {.quality = Quality::FAST,
                                                            .time = options.time,
                                                            .on_scene_released = options.on_scene_released,
                                                            .on_progress = options.on_progress});
    return open().cast_rays(batches.front(), origins, directions, options.max_distance);
}

std::shared_ptr<Snapshot> Renderer::snapshot(const Scene& scene, const Camera& camera, float time) {
    return ready().snapshot(scene, camera, time);
}

void Renderer::prepare(const Scene& scene, const RenderOptions& options) {
    const Lens lens;
    const ViewRequest request{&scene, &scene.get_surroundings(), &lens, glm::mat4(1)};
    ready().prepare(
        open().extract({&request, 1}, options.size.value_or(lens.default_size()), options).front(), options);
}

void Renderer::close() { engine_.reset(); }
const std::string& Renderer::get_device() const { return open().context().device(); }
const std::string& Renderer::get_driver() const { return open().context().driver(); }
RenderStats Renderer::get_stats() const { return open().context().gl().stats; }

} // namespace burnish
