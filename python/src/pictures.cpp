// `render`, `view`, `preview`, and the native halves of `render_files`.
#include "attribs.hpp"
#include "gltf.hpp"
#include "rendering.hpp"

#include <burnish/app/detail/worker_pool.hpp>
#include <burnish/core/detail/files.hpp>
#include <burnish/core/detail/precise.hpp>

namespace burnish::python {
namespace {

namespace fs = std::filesystem;
using std::optional;

using ModelArgument = Hinted<"str | os.PathLike[str] | bytes | burnish.Node">;
using ViewArgument = Hinted<"str | os.PathLike[str] | bytes | burnish.Node | collections.abc.Iterable[str | "
                            "os.PathLike[str]] | None">;
using CameraArgument = std::variant<std::shared_ptr<Camera>, NameOrIndex>;
using EnvironmentArgument = std::variant<py::ellipsis, std::shared_ptr<Environment>, std::string, fs::path>;
using MaybeBackground = Hinted<"numpy.typing.ArrayLike | str | burnish.Texture | types.EllipsisType | None">;

// `read_environment` and `read_camera` copy their argument, since the caller could edit it while the GIL is
// released.

optional<std::shared_ptr<Environment>> read_environment(const optional<EnvironmentArgument>& argument) {
    if (!argument) {
        return nullptr;
    }
    if (const auto* environment = std::get_if<std::shared_ptr<Environment>>(&*argument)) {
        return (*environment)->clone();
    }
    if (std::holds_alternative<py::ellipsis>(*argument)) {
        return std::nullopt;
    }
    const auto* text = std::get_if<std::string>(&*argument);
    return load_environment(
        [&] { return text ? parse_environment(*text) : Environment::load(std::get<fs::path>(*argument)); });
}

optional<glm::vec3> offset_from(const glm::dvec3& origin, const optional<glm::dvec3>& place) {
    return place ? optional<glm::vec3>(*place - origin) : std::nullopt;
}

void read_camera(const CameraArgument& argument, Viewpoint& viewpoint) {
    if (const auto* given = std::get_if<std::shared_ptr<Camera>>(&argument)) {
        const std::shared_ptr<Camera> copy = Camera::create((*given)->get_lens());
        burnish::detail::place_like(*copy, **given);
        viewpoint.camera = copy;
    } else {
        viewpoint.file_camera = std::get<NameOrIndex>(argument);
    }
}

/// Defines a function that takes a `Subject` and then every option of a picture, and passes `body` both.
template <class Subject, class Define, class Body>
void with_picture_options(Define define, const auto& subject, Body body) {
    const auto gather =
        [body](const GivenOptions& render, const Subject& first, const optional<CameraArgument>& camera,
               optional<float> time, std::string device, optional<glm::dvec3> eye,
               optional<glm::dvec3> target, optional<glm::vec2> orbit, optional<float> fov,
               const optional<EnvironmentArgument>& environment, const MaybeBackground& background,
               const optional<AnimationArgument>& animation, optional<NameOrIndex> variant, int turntable,
               int frames, bool ground, optional<NameOrIndex> scene, optional<fs::path> root,
               const optional<Limits>& limits, optional<float> aperture, optional<float> focus_distance,
               optional<float> margin, optional<float> environment_rotation,
               optional<float> environment_intensity, bool lights, std::string_view turn, optional<float> fps,
               bool all_variants, const UpArgument& up, int views, bool normalize, optional<float> point_size,
               optional<float> line_width, const EdgesArgument& edges) {
            const glm::dvec3 origin = burnish::detail::origin_near(eye.value_or(glm::dvec3(0)));
            PictureOptions options{.render = render,
                                   .viewpoint = {.eye = offset_from(origin, eye),
                                                 .target = offset_from(origin, target),
                                                 .orbit = orbit,
                                                 .fov = fov,
                                                 .aperture = aperture,
                                                 .focus_distance = focus_distance,
                                                 .margin = margin,
                                                 .origin = origin},
                                   .environment = read_environment(environment),
                                   .meters_lit_models = !render.is_exposure_given,
                                   .ground = ground,
                                   .time = time,
                                   .variant = std::move(variant),
                                   .turntable = turntable,
                                   .frames = frames,
                                   .load = {.scene = std::move(scene),
                                            .lights = lights,
                                            .root = std::move(root),
                                            .limits = limits.value_or(Limits()),
                                            .up = read_up(up)},
                                   .device = std::move(device),
                                   .size_from_camera = render.size_from_camera,
                                   .environment_rotation = environment_rotation,
                                   .environment_intensity = environment_intensity,
                                   .turn = from_string<Turn>(turn),
                                   .fps = fps,
                                   .all_variants = all_variants,
                                   .views = views,
                                   .normalize = normalize,
                                   .point_size = point_size,
                                   .line_width = line_width,
                                   .edges = read_edges(edges)};
            options.render.time = time.value_or(0);
            if (camera) {
                read_camera(*camera, options.viewpoint);
            }
            if (!py::isinstance<py::ellipsis>(background.object)) {
                options.background = read_background(background.object);
            }
            if (animation) {
                options.animation = name_or_index(*animation);
            }
            return body(first, std::move(options));
        };
    SizedSignature<PictureSize, const Subject&, const optional<CameraArgument>&>::template define<
        optional<float>, std::string, optional<glm::dvec3>, optional<glm::dvec3>, optional<glm::vec2>,
        optional<float>, const optional<EnvironmentArgument>&, const MaybeBackground&,
        const optional<AnimationArgument>&, optional<NameOrIndex>, int, int, bool, optional<NameOrIndex>,
        optional<fs::path>, const optional<Limits>&, optional<float>, optional<float>, optional<float>,
        optional<float>, optional<float>, bool, std::string_view, optional<float>, bool, const UpArgument&,
        int, bool, optional<float>, optional<float>, const EdgesArgument&>(
        define, gather, std::tuple(subject, "camera"_a = py::none()),
        std::tuple("time"_a = py::none(), "device"_a = "auto", "eye"_a = py::none(), "target"_a = py::none(),
                   "orbit"_a = py::none(), "fov"_a = py::none(), "environment"_a = py::ellipsis(),
                   "background"_a = py::ellipsis(), "animation"_a = py::none(), "variant"_a = py::none(),
                   "turntable"_a = 0, "frames"_a = 0, "ground"_a = false, "scene"_a = py::none(),
                   "root"_a = py::none(), "limits"_a = py::none(), "aperture"_a = py::none(),
                   "focus_distance"_a = py::none(), "margin"_a = py::none(),
                   "environment_rotation"_a = py::none(), "environment_intensity"_a = py::none(),
                   "lights"_a = true, "turn"_a = "camera", "fps"_a = py::none(), "all_variants"_a = false,
                   "up"_a = py::none(), "views"_a = 0, "normalize"_a = false, "point_size"_a = py::none(),
                   "line_width"_a = py::none(), "edges"_a = py::none()));
}

Frame render_picture(const ModelArgument& model, PictureOptions options) {
    burnish::detail::require(!options.fps, "fps is for render_files: here, pass it to the batch's save");
    options.on_picture_warning = [](const std::string& warning) {
        const std::shared_ptr<void> acquired = hold_gil();
        warn("PictureWarning", warning);
    };
    const auto of_node = [&](const Node& node) {
        options.lock_scene = hold_gil;
        Renderer renderer = start_renderer(options.device);
        return release_after_reading(options.render, [&] { return render(renderer, node, options); });
    };
    if (py::isinstance<Node>(model.object)) {
        return of_node(model.object.cast<const Node&>());
    }
    const File file = read_file_argument(model.object);
    const auto* path = std::get_if<fs::path>(&file);
    if (!path) {
        return of_node(*load_model(file, options.load));
    }
    options.on_warning = [](const std::string& warning) {
        const std::shared_ptr<void> acquired = hold_gil();
        warn("LoadWarning", warning);
    };
    options.on_device_warning = warn_of_device;
    options.render.on_progress = make_checkpoint();
    const WithoutGil released;
    return render(*path, options);
}

/// The files of None, of one path, or of an iterable of paths.
std::vector<fs::path> read_paths(const py::object& argument) {
    const py::object fspath = py::module_::import("os").attr("fspath");
    std::vector<fs::path> paths;
    if (py::isinstance<py::iterable>(argument) && !py::isinstance<py::str>(argument) &&
        !py::hasattr(argument, "__fspath__")) {
        for (const py::handle item : argument) {
            paths.push_back(fspath(item).cast<fs::path>());
        }
    } else if (!argument.is_none()) {
        paths.push_back(fspath(argument).cast<fs::path>());
    }
    return paths;
}

void open_viewer(const ViewArgument& subject, PictureOptions picture) {
    const ViewerOptions options{std::move(picture), make_checkpoint(), hold_gil};
    const auto show = [&](const Node& node) {
        const WithoutGil released;
        view(node, options);
    };
    if (py::isinstance<Node>(subject.object)) {
        show(subject.object.cast<const Node&>());
    } else if (PyObject_CheckBuffer(subject.object.ptr()) != 0) {
        show(*load_model(read_file_argument(subject.object), options.picture.load));
    } else {
        const std::vector<fs::path> paths = read_paths(subject.object);
        const WithoutGil released;
        view_files(paths, options);
    }
}

Frame preview_of(const StateArgument& subject, PictureOptions options) {
    const RenderState state = state_of(subject);
    return release_after_reading(options.render, [&] { return preview(state, options); });
}

void bind_notebook_pictures(py::module_& module) {
    const auto show_as = [&](const char* name, auto draw) {
        const py::object type = module.attr(name);
        type.attr("_repr_png_") = py::cpp_function(
            [draw](const py::object& self) {
                return py::bytes(
                    burnish::detail::as_text(encode_image(draw(self).get_color(), ImageFormat::PNG)));
            },
            py::name("_repr_png_"), py::is_method(type));
    };
    show_as("Model", [](const py::object& self) { return render_picture({self}, {}); });
    show_as("PbrMaterial",
            [](const py::object& self) { return preview_of(self.cast<std::shared_ptr<PbrMaterial>>(), {}); });
}

/// Only plain values cross between an executor's processes. A job is a model, a picture and a count of
/// frames.
using PlainJob = std::tuple<fs::path, fs::path, std::size_t>;
using PlainOutcome = std::tuple<py::str, std::vector<py::str>, py::str, py::str>;

std::vector<std::pair<std::size_t, PlainOutcome>> wait_for_outcomes(burnish::detail::WorkerPool& pool) {
    const std::vector<burnish::detail::FinishedJob> finished = [&] {
        const WithoutGil released;
        return pool.wait();
    }();
    std::vector<std::pair<std::size_t, PlainOutcome>> outcomes;
    for (const auto& [id, outcome] : finished) {
        std::vector<py::str> warnings;
        std::ranges::transform(outcome.warnings, std::back_inserter(warnings), decode);
        outcomes.emplace_back(
            id, PlainOutcome(decode(outcome.error), warnings, outcome.cameras, outcome.resources));
    }
    return outcomes;
}

void bind_worker_pool(py::module_& module) {
    using burnish::detail::WorkerPool;
    py::class_<WorkerPool>(module, "_WorkerPool")
        .def(py::init([](const std::vector<fs::path>& command, const py::bytes& setup, optional<int> count,
                         optional<double> timeout) {
            return std::make_unique<WorkerPool>(burnish::detail::WorkerPoolOptions{
                {command.begin(), command.end()}, setup, count, timeout, make_checkpoint()});
        }))
        .def("submit",
             [](WorkerPool& self, std::size_t id, const PlainJob& job) {
                 const auto& [model, picture, frames] = job;
                 self.submit(id, {model, picture}, frames);
             })
        .def_property_readonly("is_busy", &WorkerPool::is_busy)
        .def("wait", wait_for_outcomes)
        .def("close", [](WorkerPool& self) {
            const WithoutGil released;
            self.close();
        });
    module.def("_serve_jobs", [](const py::function& make_options) {
        burnish::detail::serve_jobs(
            [&](const std::string& setup) { return make_options(py::bytes(setup)).cast<PictureOptions>(); });
    });
}

void bind_file_run(py::module_& module) {
    py::class_<FileRun>(module, "_FileRun")
        .def(py::init([](const std::vector<fs::path>& inputs, const fs::path& output,
                         const std::string& format, const std::vector<fs::path>& other_inputs,
                         bool all_formats, bool force, const PictureOptions& options,
                         burnish::detail::WorkerPool& pool) {
            const WithoutGil released;
            return FileRun(inputs,
                           {.output = output,
                            .format = format,
                            .other_inputs = other_inputs,
                            .all_formats = all_formats,
                            .force = force},
                           options, pool.uri_reader());
        }))
        .def_property_readonly("jobs",
                               [](const FileRun& self) {
                                   std::vector<PlainJob> jobs;
                                   for (const FileJob& job : self.get_jobs()) {
                                       jobs.emplace_back(job.model, job.picture,
                                                         self.get_frame_count(jobs.size()));
                                   }
                                   return jobs;
                               })
        .def("record",
             [](FileRun& self, std::size_t job, std::string error, std::vector<std::string> warnings,
                std::string cameras, std::string resources) {
                 self.record(
                     job, {std::move(error), std::move(warnings), std::move(cameras), std::move(resources)});
             })
        .def_property_readonly("passed_over", &FileRun::get_passed_over)
        .def_property_readonly("results", &FileRun::get_results)
        // A traceback may keep the object alive, and must not keep the folder locked. No call may follow.
        .def("close", [](FileRun& self) { const FileRun ended = std::move(self); });
}

void bind_file_jobs(py::module_& module) {
    const py::class_<PictureOptions> opaque(module, "_PictureOptions");
    with_picture_options<bool>(as_function(module, "_picture_options", ""), "nerf"_a,
                               [](bool nerf, PictureOptions options) {
                                   options.nerf = nerf;
                                   return options;
                               });
    bind_worker_pool(module);
    bind_file_run(module);
}

} // namespace

void bind_pictures(py::module_& module) {
    with_picture_options<ModelArgument>(
        as_function(
            module, "render",
            "A picture of a file or a node, framed and lit with no set-up.\n\n"
            "`camera` is a Camera, or the name or number of one in the model, and `size='camera'` takes its "
            "aspect ratio. In its place, give `eye` and `target`, or `orbit` as (azimuth, elevation). "
            "`margin` is the share of a framed picture that stays empty on each side.\n\n"
            "`environment` is an Environment, a file, 'studio' or None. `environment_rotation` and "
            "`environment_intensity` replace its own. `lights=False` leaves out the lights of files.\n\n"
            "`animation` is posed at `time`. `turntable` or `frames` gives a batch, which goes round the "
            "model or plays the animation. With `turn='model'` the environment stays fixed to the camera.\n\n"
            "`views` gives a batch from all round a sphere. `normalize` draws the model centred on the "
            "origin, "
            "with its longest side 1.\n\n"
            "`all_variants` gives a batch too, with the model's variants in their order.\n\n"
            "At the best quality a file's lights cast shadows, and `aperture` gives depth of field. Without "
            "a `focus_distance`, a Camera keeps its own, and any other view focuses on the target or the "
            "model's middle.\n\n"
            "The node is left as it was. Each call starts a device: for many pictures, keep a Renderer."),
        "path_or_node"_a, render_picture);
    with_picture_options<ViewArgument>(
        as_function(
            module, "view",
            "Opens the viewer, and returns when it is closed. It takes a node, a file, a folder or a list of "
            "files and folders, and with nothing it starts empty. The options of `render` say how it "
            "starts.\n\n"
            "It shows a copy of a node. Materials are shared, so the panel's edits to them stay."),
        "path_or_node"_a = py::none(), open_viewer);
    using Subject = StateArgument;
    RenderSignature<const Subject&>::define<float, std::string>(
        as_function(
            module, "preview",
            "A ball with that material or state, always in the same light. `size` is by default 256."),
        [](const RenderOptions& render, const Subject& subject, float time, std::string device) {
            PictureOptions options{.render = render, .device = std::move(device)};
            options.render.time = time;
            return preview_of(subject, std::move(options));
        },
        std::tuple("material_or_state"_a), std::tuple("time"_a = 0.0, "device"_a = "auto"));
    bind_notebook_pictures(module);
    bind_file_jobs(module);
}

} // namespace burnish::python
