#include "gltf.hpp"

#include <fmt/format.h>

namespace burnish::python {
namespace {

void bind_limits(py::module_& module) {
    const Limits usual;
    py::class_<Limits>(module, "Limits", "What one load may take. Each is checked before the memory is.")
        .def(py::init<std::uint64_t, std::uint64_t, std::uint64_t, std::uint64_t, int, int>(), py::kw_only(),
             "file_bytes"_a = usual.file_bytes, "decoded_bytes"_a = usual.decoded_bytes,
             "vertices"_a = usual.vertices, "nodes"_a = usual.nodes, "image_side"_a = usual.image_side,
             "json_depth"_a = usual.json_depth)
        .def_readwrite("file_bytes", &Limits::file_bytes, "The model and the files that it names, together.")
        .def_readwrite("decoded_bytes", &Limits::decoded_bytes,
                       "JSON, vertices, key frames and pixels, together.")
        .def_readwrite("vertices", &Limits::vertices, "A mesh counts once, however often it is drawn.")
        .def_readwrite("nodes", &Limits::nodes, "With the leaves and instances that the load adds.")
        .def_readwrite("image_side", &Limits::image_side, "Pixels. It cannot be raised.")
        .def_readwrite("json_depth", &Limits::json_depth, "How deeply the JSON may nest.")
        .def(py::pickle(
            [](const Limits& self) {
                return std::tuple(self.file_bytes, self.decoded_bytes, self.vertices, self.nodes,
                                  self.image_side, self.json_depth);
            },
            [](const std::tuple<std::uint64_t, std::uint64_t, std::uint64_t, std::uint64_t, int, int>&
                   state) { return std::make_from_tuple<Limits>(state); }));
}

void bind_model(py::module_& module) {
    py::class_<Animation>(module, "Animation", "One of a model's animations.")
        .def_readonly("name", &Animation::name, "It may be empty.")
        .def_readonly("index", &Animation::index, "Its number in the model.")
        .def_property_readonly(
            "duration", [](const Animation& self) { return for_python(self.duration); },
            "Seconds until its last key.")
        .def("__repr__", [](const Animation& self) {
            return py::str("<Animation {!r}, {:g} s>").format(self.name, self.duration);
        });

    Class<Model, Node>(module, "Model",
                       "A scene of a model file.\n\nEach of the file's nodes is a node below this one. Each "
                       "primitive, camera "
                       "and light is a leaf below that, and only leaves carry materials and maps.")
        .def_property_readonly("materials", &Model::get_materials, "In the file's order. They are live.")
        .def_property_readonly("cameras", &Model::get_cameras, "In the file's order.")
        .def_property_readonly("lights", &Model::get_lights, "In the file's order.")
        .def_property_readonly("animations", &Model::get_animations, "In the file's order.")
        .def_property_readonly("variants", &Model::get_variants, "The names of its material variants.")
        .def_property_readonly(
            "warnings",
            [](const Model& self) {
                std::vector<py::str> warnings;
                std::ranges::transform(self.get_warnings(), std::back_inserter(warnings), decode);
                return warnings;
            },
            "What the load repaired or skipped.")
        .def(
            "pose",
            [](Model& self, const std::optional<AnimationArgument>& animation, float time) {
                return Self<Model>{animation ? self.pose(name_or_index(*animation), time)
                                             : self.clear_pose()};
            },
            "animation"_a, "time"_a = 0.0,
            "Sets what an animation drives to its value at `time` seconds.\n\nIt first puts back what the "
            "last pose drove. "
            "None does only that. Outside its keys an animation holds still.")
        .def(
            "blend",
            [](Model& self, const std::vector<std::tuple<AnimationArgument, float, float>>& animations) {
                std::vector<WeightedAnimation> parts;
                parts.reserve(animations.size());
                for (const auto& [animation, time, weight] : animations) {
                    parts.push_back({name_or_index(animation), time, weight});
                }
                return Self<Model>{self.blend(parts)};
            },
            "animations"_a,
            "As `pose`, with the weighted mean of several poses. Each is (animation, time, weight).\n\n"
            "What the weights leave of 1 goes to the rest pose, and weights that sum to more are scaled "
            "down.")
        .def(
            "set_variant",
            [](Model& self, const std::optional<NameOrIndex>& name) {
                return Self<Model>{name ? self.set_variant(*name) : self.clear_variant()};
            },
            "name"_a, "Shows one of `variants`, or with None the file's default materials.");
}

} // namespace

std::shared_ptr<Model> load_model(const File& file, const LoadOptions& options) {
    std::shared_ptr<Model> model;
    {
        const WithoutGil released;
        model = std::visit([&](const auto& source) { return load(source, options); }, file);
    }
    const auto* path = std::get_if<std::filesystem::path>(&file);
    for (const std::string& warning : model->get_warnings()) {
        warn("LoadWarning", path ? fmt::format("{}: {}", path->string(), warning) : warning);
    }
    return model;
}

NameOrIndex name_or_index(const AnimationArgument& animation) {
    if (const auto* name = std::get_if<std::string>(&animation)) {
        return *name;
    }
    return std::holds_alternative<int>(animation) ? std::get<int>(animation)
                                                  : std::get<Animation>(animation).index;
}

void bind_gltf(py::module_& module) {
    bind_limits(module);
    bind_model(module);
    module.def(
        "load",
        [](const FileArgument& source, std::optional<NameOrIndex> scene, bool lights,
           std::optional<std::filesystem::path> root, const std::optional<Limits>& limits,
           const UpArgument& up) {
            return load_model(read_file_argument(source.object), {std::move(scene), lights, std::move(root),
                                                                  limits.value_or(Limits()), read_up(up)});
        },
        "path_or_bytes"_a, py::kw_only(), "scene"_a = py::none(), "lights"_a = true, "root"_a = py::none(),
        "limits"_a = py::none(), "up"_a = py::none(),
        "Reads glTF, OBJ, STL, PLY, OFF, 3MF, COLLADA or FBX. It needs no OpenGL, and never uses the "
        "network.\n\n"
        "`scene` is a name or a number. The model may read only inside its own folder and `root`. `up` is "
        "'y' or 'z', in place of the file's own up axis.");
    module.def(
        "save",
        [](const Node& node, const std::filesystem::path& path) {
            for (const std::string& warning : save(node, path)) {
                warn("SaveWarning", warning);
            }
        },
        "node"_a, "path"_a,
        "Writes a subtree as one self-contained .glb or .gltf file, which appears whole or not at all.");
}

} // namespace burnish::python
