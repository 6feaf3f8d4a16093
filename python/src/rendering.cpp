#include "rendering.hpp"

#include "arrays.hpp"

#include <fmt/format.h>

namespace burnish::python {
namespace {

using SharedRenderer = Shared<Renderer>;

void bind_results(py::module_& module) {
    py::class_<RenderStats>(module, "RenderStats", "A renderer's counts at one moment.")
        .def_readonly("programs_compiled", &RenderStats::programs_compiled, "Since the renderer was made.")
        .def_readonly("bytes_uploaded", &RenderStats::bytes_uploaded, "Since the renderer was made.")
        .def_readonly("gpu_bytes", &RenderStats::gpu_bytes, "Held now, in buffers and textures.")
        .def_readonly("draw_calls", &RenderStats::draw_calls, "That drew meshes, in the last call.")
        .def_readonly("triangles", &RenderStats::triangles, "In the last call.")
        .def_readonly(
            "passes", &RenderStats::passes,
            "The seconds on the device of each pass of the last call, if the renderer has `profile=True`.")
        .def("__repr__", [](const RenderStats& self) {
            return fmt::format("RenderStats(programs_compiled={}, bytes_uploaded={}, gpu_bytes={}, "
                               "draw_calls={}, triangles={})",
                               self.programs_compiled, self.bytes_uploaded, self.gpu_bytes, self.draw_calls,
                               self.triangles);
        });
    py::class_<Pick>(module, "Pick", "The surface at one pixel.")
        .def_readonly("node", &Pick::node, "The node that draws it.")
        .def_readonly("triangle", &Pick::triangle, "Its index in the node's mesh.")
        .def_readonly("position", &Pick::position, "In the world.")
        .def_readonly("normal", &Pick::normal, "In the world, with normal maps.");
}

/// A property that is a NumPy view of one array, whose rows are made of `Value`s.
template <class Value, Text Hint, class Row>
void def_hit_array(py::class_<Hits>& hits, const char* name, std::vector<Row> Hits::* member,
                   const char* doc) {
    const auto view = [member](Hits& self) {
        const std::vector<Row>& rows = self.*member;
        std::vector<py::ssize_t> shape{std::ssize(rows)};
        if constexpr (!std::is_same_v<Row, Value>) {
            shape.push_back(Row::length());
        }
        const py::object owner = py::cast(self, py::return_value_policy::reference);
        return Hinted<Hint>{py::array(py::dtype::of<Value>(), shape, rows.data(), owner)};
    };
    hits.def_property_readonly(name, view, doc);
}

void bind_hits(py::module_& module) {
    constexpr Text floats = "numpy.typing.NDArray[numpy.float32]";
    constexpr Text ids = "numpy.typing.NDArray[numpy.uint32]";
    py::class_<Hits> hits(
        module, "Hits", "The first surface along each of N rays. A miss has zeros, and a `triangle` of -1.");
    def_hit_array<float, floats>(hits, "distance", &Hits::distance, "(N,): metres from the origin.");
    def_hit_array<float, floats>(hits, "position", &Hits::position, "(N, 3): in the world.");
    def_hit_array<float, floats>(hits, "normal", &Hits::normal, "(N, 3): in the world.");
    def_hit_array<std::uint32_t, ids>(hits, "id", &Hits::id, "(N,): that of the node that draws it.");
    def_hit_array<std::uint32_t, ids>(hits, "label", &Hits::label, "(N,): that node's label.");
    def_hit_array<std::int32_t, "numpy.typing.NDArray[numpy.int32]">(hits, "triangle", &Hits::triangle,
                                                                     "(N,): its index in the node's mesh.");
    hits.def("__len__", [](const Hits& self) { return self.distance.size(); });
}

Hits cast_rays(SharedRenderer& self, const Scene& scene, const ArrayLike& origins,
               const ArrayLike& directions, float max_distance, float time) {
    const std::vector<glm::vec3> from = read_vectors<3>("origins", origins.object);
    const std::vector<glm::vec3> along = read_vectors<3>("directions", directions.object);
    RayOptions options{.max_distance = max_distance, .time = time};
    return self.draw(options,
                     [&](Renderer& renderer) { return renderer.cast_rays(scene, from, along, options); });
}

/// A node that is no scene has the surroundings of a new one.
Frame render_node(RenderOptions options, SharedRenderer& self, const Node& root, const Camera& camera,
                  float time) {
    options.time = time;
    return self.draw(options, [&](Renderer& renderer) {
        const auto* scene = dynamic_cast<const Scene*>(&root);
        return renderer.render(root, scene ? scene->get_surroundings() : Surroundings(), camera, options);
    });
}

template <class T> using OneOrMany = std::variant<std::shared_ptr<T>, std::vector<std::shared_ptr<T>>>;
using MaybePoses = Hinted<"numpy.typing.ArrayLike | None">;

template <class T> std::vector<std::shared_ptr<const T>> as_list(const OneOrMany<T>& values) {
    if (values.index() == 0) {
        return {std::get<0>(values)};
    }
    return {std::get<1>(values).begin(), std::get<1>(values).end()};
}

bool is_to_cuda(std::string_view to) {
    burnish::detail::require(to == "numpy" || to == "cuda", "to must be 'numpy' or 'cuda'");
    return to == "cuda";
}

std::variant<Frame, CudaFrame> render_worlds(RenderOptions options, SharedRenderer& self,
                                             const Worlds& worlds, const OneOrMany<Camera>& cameras,
                                             std::string_view to, float time) {
    options.time = time;
    const bool stays_on_gpu = is_to_cuda(to);
    const std::vector<std::shared_ptr<const Camera>> list = as_list(cameras);
    return self.draw(options, [&](Renderer& renderer) -> std::variant<Frame, CudaFrame> {
        if (stays_on_gpu) {
            return renderer.render_worlds_to_cuda(worlds, list, options);
        }
        return renderer.render_worlds(worlds, list, options);
    });
}

std::variant<Frame, CudaFrame> render_batch(RenderOptions options, SharedRenderer& self,
                                            const OneOrMany<Scene>& scenes, const OneOrMany<Camera>& cameras,
                                            const MaybePoses& poses, std::string_view to, float time) {
    options.time = time;
    Views views{as_list(scenes), as_list(cameras)};
    if (!poses.object.is_none()) {
        views.poses = read_matrices("poses", poses.object);
        burnish::detail::require(!views.poses.empty(), "poses is empty");
    }
    const bool stays_on_gpu = is_to_cuda(to);
    return self.draw(options, [&](Renderer& renderer) -> std::variant<Frame, CudaFrame> {
        if (stays_on_gpu) {
            return renderer.render_batch_to_cuda(views, options);
        }
        return renderer.render_batch(views, options);
    });
}

using MaybeTexture = std::optional<std::shared_ptr<Texture>>;

std::shared_ptr<Texture> render_to_texture(RenderOptions options, SharedRenderer& self, const Scene& scene,
                                           const Camera& camera, const MaybeTexture& given, float time) {
    std::shared_ptr<Texture> texture = given.value_or(nullptr);
    if (!texture) {
        Image black(options.size.value_or(camera.get_lens().default_size()), 4, PixelType::UINT8);
        std::ranges::fill(black.bytes(), std::byte());
        texture = Texture::create(std::move(black), {.wrap = Wrap::CLAMP});
    }
    options.time = time;
    self.draw(options,
              [&](Renderer& renderer) { renderer.render_to_texture(scene, camera, *texture, options); });
    return texture;
}

void bind_drawing(py::class_<SharedRenderer>& renderer) {
    RenderSignature<SharedRenderer&, const Scene&, const Camera&>::define<const MaybeTexture&, float>(
        as_function(renderer, "render_to_texture",
                    "Draws the colour into `texture`, or a new one, with no read-back, and returns that.\n\n"
                    "Only this renderer shows the picture. The texture's own pixels stay as they were."),
        render_to_texture, std::tuple("scene"_a, "camera"_a),
        std::tuple("texture"_a = py::none(), "time"_a = 0.0));
    RenderSignature<SharedRenderer&, const Node&, const Camera&>::define<float>(
        as_function(
            renderer, "render",
            "`size` is (width, height) or one number; by default that of a camera from OpenCV, else 512.\n\n"
            "`exposure` is 'auto' or multiplies nits: at 1, the default, one nit is display white before "
            "tone mapping. `time` poses nothing.\n\n"
            "The best quality traces `passes` paths for each pixel, each of up to `bounces` bounces. "
            "`denoise` is True, False or 'oidn'. The same `seed` gives the same picture on the same "
            "device.\n\n"
            "`method` is 'raster' or 'rays', for how the first surface is found; 'auto' takes the "
            "quicker.\n\n"
            "A blended surface counts in the AOVs where its alpha is `label_alpha` or more. The outputs "
            "`flow` and `flow_visible` need `flow_to`, from `snapshot`."),
        render_node, std::tuple("scene"_a, "camera"_a), std::tuple("time"_a = 0.0));
    RenderSignature<SharedRenderer&, const OneOrMany<Scene>&, const OneOrMany<Camera>&>::define<
        const MaybePoses&, std::string_view, float>(
        as_function(renderer, "render_batch",
                    "What N calls of `render` would give, in arrays with a leading N.\n\n"
                    "It takes one scene or N, and N cameras or one. One camera may have N `poses`, which are "
                    "world matrices. "
                    "With `to='cuda'` the pixels stay on an NVIDIA GPU, for `torch.from_dlpack`."),
        render_batch, std::tuple("scene"_a, "camera"_a),
        std::tuple("poses"_a = py::none(), "to"_a = "numpy", "time"_a = 0.0));
    RenderSignature<SharedRenderer&, const Worlds&, const OneOrMany<Camera>&>::define<std::string_view,
                                                                                      float>(
        as_function(renderer, "render_worlds",
                    "Each world from each camera, in arrays with a leading (worlds, cameras).\n\n"
                    "A camera at or below a listed node follows it. `to` is as in `render_batch`."),
        render_worlds, std::tuple("worlds"_a, "cameras"_a), std::tuple("to"_a = "numpy", "time"_a = 0.0));
    RenderSignature<SharedRenderer&, const Scene&>::define(
        as_function(renderer, "prepare",
                    "Compiles and uploads, ahead of time, what a render with these options needs."),
        [](RenderOptions options, SharedRenderer& self, const Scene& scene) {
            self.draw(options, [&](Renderer& own) { own.prepare(scene, options); });
        },
        std::tuple("scene"_a), std::tuple());
    renderer.def(
        "pick",
        [](SharedRenderer& self, const Scene& scene, const Camera& camera, Size size, const glm::vec2& pixel,
           float time) {
            return self.use([&](Renderer& own) { return own.pick(scene, camera, size, pixel, time); });
        },
        "scene"_a, "camera"_a, "size"_a, "pixel"_a, py::kw_only(), "time"_a = 0.0,
        "What a picture of that size shows at (x, y), or None. The top left pixel's centre is (0, 0).");
    renderer.def(
        "cast_rays", cast_rays, "scene"_a, "origins"_a, "directions"_a,
        py::arg_v("max_distance", RayOptions().max_distance, "math.inf"), "time"_a = 0.0,
        "The first surface along each ray, within `max_distance` metres. Both arrays are (N, 3), in the "
        "world.\n\n"
        "A direction may have any length but 0. Rays meet both sides of a triangle, and no point or line.");
}

void bind_ground_truth(py::class_<SharedRenderer>& renderer) {
    renderer.def(
        "snapshot",
        [](SharedRenderer& self, const Scene& scene, const Camera& camera, float time) {
            return self.use([&](Renderer& own) { return own.snapshot(scene, camera, time); });
        },
        "scene"_a, "camera"_a, "time"_a = 0.0,
        "Keeps the poses of this moment, for `flow_to`. `time` is the shaders' clock.");
    renderer.def(
        "annotate",
        [](SharedRenderer& self, const Scene& scene, const Camera& camera,
           const std::vector<std::shared_ptr<Node>>& objects, std::optional<Size> size, float label_alpha,
           float time) {
            AnnotationOptions options{size, label_alpha, time};
            return self.draw(options,
                             [&](Renderer& own) { return own.annotate(scene, camera, objects, options); });
        },
        "scene"_a, "camera"_a, "objects"_a, "size"_a = py::none(), "label_alpha"_a = 0.5, "time"_a = 0.0,
        "The masks, boxes and pose of each of `objects`. A node stands for its whole subtree.");
}

void bind_renderer(py::module_& module) {
    const auto close = [](SharedRenderer& self) { self.use(std::mem_fn(&Renderer::close)); };
    py::class_<SharedRenderer> renderer(
        module, "Renderer",
        "Draws scenes on one device, with no display. It caches what it uploads and compiles.");
    renderer
        .def(py::init([](const std::string& device, OnShaderError on_shader_error, bool profile) {
                 return std::make_unique<SharedRenderer>(
                     start_renderer(device, {on_shader_error, warn_of_shader, profile}));
             }),
             "device"_a = "auto", py::kw_only(), "on_shader_error"_a = "raise", "profile"_a = false,
             "'cpu', 'gpu', 'gpu:N' or 'auto', which means the variable BURNISH_DEVICE, else a GPU, else the "
             "CPU. With `profile`, `stats.passes` has the time of each pass.")
        .def("close", close, "Frees everything. Any later call but this one raises.")
        .def("__enter__", [](SharedRenderer& self) { return Self<SharedRenderer>{self}; })
        .def("__exit__", [close](SharedRenderer& self, const py::args&) { close(self); })
        .def_property_readonly(
            "device", [](SharedRenderer& self) { return self.use(std::mem_fn(&Renderer::get_device)); },
            "As `devices()` names it.")
        .def_property_readonly(
            "driver", [](SharedRenderer& self) { return self.use(std::mem_fn(&Renderer::get_driver)); },
            "The chip and the OpenGL version.")
        .def_property_readonly(
            "stats", [](SharedRenderer& self) { return self.use(std::mem_fn(&Renderer::get_stats)); },
            "The counts as they are now.");
    bind_drawing(renderer);
    bind_ground_truth(renderer);
    module.def("devices", devices, py::call_guard<WithoutGil>(),
               "'gpu:0' and so on, as far as CUDA_VISIBLE_DEVICES allows, then 'cpu'.");
}

std::vector<float> read_list(std::string_view name, const ArrayLike& values) {
    const Floats floats =
        read_floats(name, py::module_::import("numpy").attr("atleast_1d")(values.object), {});
    return {floats.data(), floats.data() + floats.size()};
}

void bind_poses(py::module_& module) {
    module.def(
        "orbit_poses",
        [](const glm::vec3& target, const ArrayLike& azimuths, const ArrayLike& elevations,
           const ArrayLike& distance) {
            return FloatArray{
                share(orbit_poses(target, read_list("azimuths", azimuths),
                                  read_list("elevations", elevations), read_list("distance", distance)))};
        },
        "target"_a, "azimuths"_a, "elevations"_a, "distance"_a,
        "(N, 4, 4): what `Camera.orbit` gives. Each of the last three has N values, or one.");
    module.def(
        "poses_from_opencv",
        [](const ArrayLike& extrinsics) {
            return FloatArray{share(poses_from_opencv(read_matrices("world_to_cameras", extrinsics.object)))};
        },
        "world_to_cameras"_a, "(N, 4, 4): a camera's world matrices, from OpenCV's extrinsics.");
}

} // namespace

void warn_of_shader(const std::string& message) {
    const std::shared_ptr<void> acquired = hold_gil();
    warn("ShaderWarning", message);
}

void warn_of_device(const std::string& message) {
    const std::shared_ptr<void> acquired = hold_gil();
    warn("DeviceWarning", message);
}

void read_occlusion(const OcclusionArgument& argument, RenderOptions& options) {
    if (py::detail::make_caster<bool> flag; flag.load(argument.object, false)) {
        options.ambient_occlusion = py::detail::cast_op<bool>(flag);
    } else if (py::detail::make_caster<float> metres; metres.load(argument.object, true)) {
        options.ambient_occlusion = true;
        options.ambient_occlusion_reach = py::detail::cast_op<float>(metres);
    } else {
        throw py::type_error("ambient_occlusion must be True, False or a distance in metres");
    }
}

Denoise read_denoise(const DenoiseArgument& argument) {
    if (const bool* is_on = std::get_if<bool>(&argument)) {
        return *is_on ? Denoise::ON : Denoise::OFF;
    }
    return from_string<Denoise>(std::get<std::string>(argument));
}

std::uint32_t read_seed(const SeedArgument& argument) {
    if (PyIndex_Check(argument.object.ptr()) == 0) {
        throw py::type_error("seed must be a whole number");
    }
    constexpr std::uint32_t largest = std::numeric_limits<std::uint32_t>::max();
    const py::object seed = argument.object.attr("__index__")();
    if (seed < py::int_(0) || seed > py::int_(largest)) {
        throw py::value_error(
            fmt::format("seed must be from 0 to {}, not {}", largest, std::string(py::str(seed))));
    }
    return seed.cast<std::uint32_t>();
}

Renderer start_renderer(const std::string& device, RendererOptions options) {
    options.on_device_warning = warn_of_device;
    const WithoutGil released;
    return Renderer(device, options);
}

void bind_rendering(py::module_& module) {
    bind_enum<Quality>(module, "FAST has no anti-aliasing, GOOD has four samples in each pixel, and BEST "
                               "is path traced.");
    bind_enum<Method>(module,
                      "How the first surface in each pixel is found. The picture is the same either way.");
    bind_enum<OnShaderError>(module,
                             "With FALLBACK, effects that do not compile are left out, with one warning.");
    bind_results(module);
    bind_hits(module);
    bind_renderer(module);
    bind_poses(module);
}

} // namespace burnish::python
