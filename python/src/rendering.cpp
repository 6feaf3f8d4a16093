#include "arrays.hpp"
#include "gltf.hpp"

#include <burnish/core/detail/files.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <mutex>

namespace burnish::python {
namespace {

using Outputs = std::variant<Output, std::vector<Output>>;

/// Holds the GIL while the scene is read, which keeps other Python threads from editing it, and no longer.
template <class Draw> auto release_after_reading(RenderOptions& options, Draw draw) {
    std::optional<py::gil_scoped_release> released;
    options.on_scene_released = [&released] { released.emplace(); };
    return draw();
}

/// Threads that share a renderer take turns.
class SharedRenderer {
public:
    explicit SharedRenderer(const std::string& device) : renderer_(start(device)) {}

    template <class Use> auto use(Use function) {
        std::unique_lock lock(mutex_, std::try_to_lock);
        if (!lock) {
            const py::gil_scoped_release released; // The thread that has the lock needs the GIL to finish.
            lock.lock();
        }
        return function(renderer_);
    }

private:
    static Renderer start(const std::string& device) {
        const py::gil_scoped_release released;
        return Renderer(device);
    }

    std::mutex mutex_;
    Renderer renderer_;
};

RenderOptions make_options(std::optional<Size> size, const Outputs& outputs, Quality quality, float exposure,
                           ToneMapping tone_mapping, float time) {
    const auto* one = std::get_if<Output>(&outputs);
    return {size,         one ? std::vector{*one} : std::get<std::vector<Output>>(outputs),
            quality,      exposure,
            tone_mapping, time};
}

std::vector<std::string_view> output_names(const Frame& frame) {
    std::vector<std::string_view> names;
    std::ranges::transform(frame.get_outputs(), std::back_inserter(names), to_string<Output>);
    return names;
}

void bind_frame(py::module_& module) {
    py::class_<Frame> frame(
        module, "Frame",
        "The pictures of one render, as arrays with the top row first. No later frame overwrites them.");
    const auto def_output = [&](Output output, const char* doc) {
        frame.def_property_readonly(
            std::string(to_string(output)).c_str(),
            [output](const Frame& self) {
                return Hinted<"numpy.typing.NDArray[typing.Any]">{share(self.get(output), true)};
            },
            doc);
    };
    def_output(Output::COLOR, "uint8 (H, W, 4): sRGB with straight alpha.");
    def_output(Output::RADIANCE, "float32 (H, W, 4): nits before exposure, with premultiplied alpha.");
    frame.def_property_readonly("size", &Frame::get_size, "(width, height).")
        .def_property_readonly("outputs", output_names, "The names of the outputs that it holds.")
        .def("save", &Frame::save, "path"_a, "output"_a = "color", py::call_guard<py::gil_scoped_release>(),
             "The suffix picks the format: .png, .jpg (laid on white) or .webp.")
        .def("_repr_png_",
             [](const Frame& self) -> std::optional<py::bytes> {
                 if (!self.has(Output::COLOR)) {
                     return std::nullopt;
                 }
                 return py::bytes(burnish::detail::as_text(encode_image(self.get_color(), ImageFormat::PNG)));
             })
        .def("__repr__", [](const Frame& self) {
            return fmt::format("<Frame {}x{}: {}>", self.get_size().width, self.get_size().height,
                               fmt::join(output_names(self), ", "));
        });
}

void bind_stats(py::module_& module) {
    py::class_<RenderStats>(module, "RenderStats", "A renderer's counts at one moment.")
        .def_readonly("programs_compiled", &RenderStats::programs_compiled, "Since the renderer was made.")
        .def_readonly("bytes_uploaded", &RenderStats::bytes_uploaded, "Since the renderer was made.")
        .def_readonly("gpu_bytes", &RenderStats::gpu_bytes, "Held now, in buffers and textures.")
        .def_readonly("draw_calls", &RenderStats::draw_calls, "That drew meshes, in the last call.")
        .def_readonly("triangles", &RenderStats::triangles, "In the last call.")
        .def("__repr__", [](const RenderStats& self) {
            return fmt::format("RenderStats(programs_compiled={}, bytes_uploaded={}, gpu_bytes={}, "
                               "draw_calls={}, triangles={})",
                               self.programs_compiled, self.bytes_uploaded, self.gpu_bytes, self.draw_calls,
                               self.triangles);
        });
}

/// A node that is no scene has the surroundings of a new one.
Frame render_node(Renderer& renderer, const Node& root, const Camera& camera, RenderOptions options) {
    const auto* scene = dynamic_cast<const Scene*>(&root);
    const Surroundings surroundings = scene ? scene->get_surroundings() : Surroundings();
    return release_after_reading(options,
                                 [&] { return renderer.render(root, surroundings, camera, options); });
}

void bind_renderer(py::module_& module) {
    const auto close = [](SharedRenderer& self) { self.use(std::mem_fn(&Renderer::close)); };
    py::class_<SharedRenderer>(module, "Renderer",
                               "Draws scenes on one device, with no display. Keep it for many pictures: it "
                               "caches what it uploads and compiles.")
        .def(py::init<const std::string&>(), "device"_a = "auto",
             "'cpu', 'gpu', 'gpu:N' or 'auto', which means the variable BURNISH_DEVICE, else a GPU, else the "
             "CPU.")
        .def(
            "render",
            [](SharedRenderer& self, const Node& scene, const Camera& camera, std::optional<Size> size,
               const Outputs& outputs, Quality quality, float exposure, ToneMapping tone_mapping,
               float time) {
                return self.use([&](Renderer& renderer) {
                    return render_node(renderer, scene, camera,
                                       make_options(size, outputs, quality, exposure, tone_mapping, time));
                });
            },
            "scene"_a, "camera"_a, "size"_a = py::none(), py::kw_only(),
            "outputs"_a = py::make_tuple("color"), "quality"_a = "good", "exposure"_a = 1.0,
            "tone_mapping"_a = "neutral", "time"_a = 0.0,
            "`size` is (width, height) or one number; by default that of a camera from OpenCV, else 512.\n\n"
            "`exposure` multiplies nits: at 1, one nit is display white before tone mapping. `time` poses "
            "nothing.")
        .def(
            "prepare",
            [](SharedRenderer& self, const Scene& scene, Quality quality, ToneMapping tone_mapping) {
                RenderOptions options{.quality = quality, .tone_mapping = tone_mapping};
                self.use([&](Renderer& renderer) {
                    release_after_reading(options, [&] { renderer.prepare(scene, options); });
                });
            },
            "scene"_a, py::kw_only(), "quality"_a = "good", "tone_mapping"_a = "neutral",
            "Compiles and uploads ahead of time.")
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
    module.def("devices", devices, py::call_guard<py::gil_scoped_release>(),
               "'gpu:0' and so on, as far as CUDA_VISIBLE_DEVICES allows, then 'cpu'.");
}

using ModelArgument = Hinted<"str | os.PathLike[str] | bytes | burnish.Node">;
using CameraArgument = std::variant<std::shared_ptr<Camera>, NameOrIndex>;
using EnvironmentArgument =
    std::variant<py::ellipsis, std::shared_ptr<Environment>, std::string, std::filesystem::path>;

std::optional<std::shared_ptr<Environment>>
read_environment(const std::optional<EnvironmentArgument>& argument) {
    if (!argument) {
        return nullptr;
    }
    if (const auto* environment = std::get_if<std::shared_ptr<Environment>>(&*argument)) {
        return *environment;
    }
    if (std::holds_alternative<py::ellipsis>(*argument)) {
        return std::nullopt;
    }
    const py::gil_scoped_release released;
    const auto* text = std::get_if<std::string>(&*argument);
    return text ? parse_environment(*text) : Environment::load(std::get<std::filesystem::path>(*argument));
}

Frame render_picture(const py::object& model, PictureOptions options) {
    const auto of_node = [&](const Node& node) {
        return SharedRenderer(options.device).use([&](Renderer& renderer) {
            return release_after_reading(options.render, [&] { return render(renderer, node, options); });
        });
    };
    if (py::isinstance<Node>(model)) {
        return of_node(model.cast<const Node&>());
    }
    const File file = read_file_argument(model);
    const auto* path = std::get_if<std::filesystem::path>(&file);
    if (!path) {
        return of_node(*load_model(file, options.load));
    }

    // The caller's camera and environment are read while other threads run, so it is copies that are read.
    if (const std::shared_ptr<const Camera> camera = options.viewpoint.camera) {
        options.viewpoint.camera = Camera::create(camera->get_lens());
        std::const_pointer_cast<Camera>(options.viewpoint.camera)->set_matrix(camera->get_world_matrix());
    }
    if (const std::shared_ptr<Environment> environment = options.environment.value_or(nullptr)) {
        options.environment = environment->clone();
    }
    options.on_warning = [](const std::string& warning) {
        const py::gil_scoped_acquire acquired;
        warn("LoadWarning", warning);
    };
    const py::gil_scoped_release released;
    return render(*path, options);
}

void bind_picture(py::module_& module) {
    using std::optional;
    module.def(
        "render",
        [](const ModelArgument& model, const optional<CameraArgument>& camera, optional<Size> size,
           const Outputs& outputs, Quality quality, float exposure, ToneMapping tone_mapping, float time,
           std::string device, optional<glm::vec3> eye, optional<glm::vec3> target, optional<glm::vec2> orbit,
           optional<float> fov, const optional<EnvironmentArgument>& environment,
           const Hinted<"numpy.typing.ArrayLike | str | None | types.EllipsisType">& background,
           const optional<AnimationArgument>& animation, optional<NameOrIndex> variant,
           optional<NameOrIndex> scene, optional<std::filesystem::path> root,
           const optional<Limits>& limits) {
            PictureOptions options{.render =
                                       make_options(size, outputs, quality, exposure, tone_mapping, time),
                                   .viewpoint = {.eye = eye, .target = target, .orbit = orbit, .fov = fov},
                                   .environment = read_environment(environment),
                                   .variant = std::move(variant),
                                   .load = {.scene = std::move(scene),
                                            .root = std::move(root),
                                            .limits = limits.value_or(Limits())},
                                   .device = std::move(device)};
            if (camera && camera->index() == 0) {
                options.viewpoint.camera = std::get<0>(*camera);
            }
            if (camera && camera->index() == 1) {
                options.viewpoint.file_camera = std::get<1>(*camera);
            }
            if (!py::isinstance<py::ellipsis>(background.object)) {
                options.background = read_background(background.object);
            }
            if (animation) {
                options.animation = name_or_index(*animation);
            }
            return render_picture(model.object, std::move(options));
        },
        "path_or_node"_a, "camera"_a = py::none(), "size"_a = py::none(), py::kw_only(),
        "outputs"_a = py::make_tuple("color"), "quality"_a = "good", "exposure"_a = 1.0,
        "tone_mapping"_a = "neutral", "time"_a = 0.0, "device"_a = "auto", "eye"_a = py::none(),
        "target"_a = py::none(), "orbit"_a = py::none(), "fov"_a = py::none(),
        "environment"_a = py::ellipsis(), "background"_a = py::ellipsis(), "animation"_a = py::none(),
        "variant"_a = py::none(), "scene"_a = py::none(), "root"_a = py::none(), "limits"_a = py::none(),
        "A picture of a file or a node, framed and lit with no set-up.\n\n"
        "`camera` is a Camera, or the name or number of one in the model. In its place, give `eye` and "
        "`target`, or `orbit` as "
        "(azimuth, elevation). `environment` is an Environment, a file, 'studio' or None. `animation` is "
        "posed at `time`.\n\n"
        "The node is left as it was. Each call starts a device: for many pictures, keep a Renderer.");
}

} // namespace

void bind_rendering(py::module_& module) {
    bind_enum<Output>(module, "One of the pictures that a render can give.");
    bind_enum<Quality>(module, "FAST has no anti-aliasing, and GOOD has four samples in each pixel.");
    bind_frame(module);
    bind_stats(module);
    bind_renderer(module);
    bind_picture(module);
}

} // namespace burnish::python
