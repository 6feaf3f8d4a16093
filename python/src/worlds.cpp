#include "arrays.hpp"
#include "binding.hpp"
#include "cuda_tensor.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace burnish::python {
namespace {

using Shape = std::vector<py::ssize_t>;

/// An argument with one entry for each world, or for each node of each. It may be in CUDA's memory.
class WorldArray {
public:
    WorldArray(std::string_view name, const py::object& source, const Shape& wanted)
        : name_(name), tensor_(CudaTensor::of(source)),
          array_(tensor_ ? py::object() : py::module_::import("numpy").attr("asarray")(source)) {
        if (const Shape shape = tensor_ ? tensor_->shape() : array_.attr("shape").cast<Shape>();
            shape != wanted) {
            throw py::value_error(fmt::format("{} must have the shape ({}{}), not ({})", name,
                                              fmt::join(wanted, ", "), wanted.size() == 1 ? "," : "",
                                              fmt::join(shape, ", ")));
        }
    }

    std::optional<CudaFloats> on_gpu() const { return tensor_ ? tensor_->as_floats() : std::nullopt; }

    /// Its entries, one after another on the host.
    py::object entries(const py::tuple& inner) const {
        return (tensor_ ? tensor_->to_cpu() : array_).attr("reshape")(py::make_tuple(-1) + inner);
    }
    template <int N> std::vector<glm::vec<N, float>> vectors() const {
        return read_vectors<N>(name_, entries(py::make_tuple(N)));
    }
    std::vector<float> floats() const {
        const Floats values = read_floats(name_, entries(py::tuple()), {});
        return {values.data(), values.data() + values.size()};
    }

private:
    std::string_view name_;
    std::optional<CudaTensor> tensor_;
    py::object array_;
};

Shape for_each_node(const Worlds& worlds, Shape inner = {}) {
    inner.insert(inner.begin(), {worlds.get_count(), std::ssize(worlds.get_nodes())});
    return inner;
}

Self<Worlds> set_world_matrices(Worlds& self, const ArrayLike& source) {
    const WorldArray matrices("matrices", source.object, for_each_node(self, {4, 4}));
    if (const std::optional<CudaFloats> floats = matrices.on_gpu()) {
        return {self.set_world_matrices(*floats)};
    }
    return {self.set_world_matrices(read_matrices("matrices", matrices.entries(py::make_tuple(4, 4))))};
}

Self<Worlds> set_world_poses(Worlds& self, const ArrayLike& position_source,
                             const ArrayLike& rotation_source) {
    const WorldArray positions("positions", position_source.object, for_each_node(self, {3}));
    const WorldArray rotations("rotations", rotation_source.object, for_each_node(self, {4}));
    if (const auto [first, second] = std::pair(positions.on_gpu(), rotations.on_gpu()); first && second) {
        return {self.set_world_poses(*first, *second)};
    }
    std::vector<glm::quat> quaternions;
    for (const glm::vec4& q : rotations.vectors<4>()) {
        quaternions.emplace_back(q.w, q.x, q.y, q.z);
    }
    return {self.set_world_poses(positions.vectors<3>(), quaternions)};
}

Self<Worlds> set_color_scales(Worlds& self, const ArrayLike& source) {
    return {
        self.set_color_scales(WorldArray("colors", source.object, for_each_node(self, {4})).vectors<4>())};
}

Self<Worlds> set_visible(Worlds& self, const ArrayLike& source) {
    const py::array flags = WorldArray("flags", source.object, for_each_node(self)).entries(py::tuple());
    const Floats numbers = read_floats(
        "flags", flags.dtype().kind() == 'b' ? flags.attr("astype")("uint8") : py::object(flags), {});
    std::vector<std::uint8_t> bytes(numbers.size());
    std::transform(numbers.data(), numbers.data() + numbers.size(), bytes.begin(), [](float flag) {
        return std::isnan(flag) ? throw py::value_error("flags holds NaN") : flag != 0;
    });
    return {self.set_visible(bytes)};
}

using MaybeNumbers = Hinted<"numpy.typing.ArrayLike | None">;

Self<Worlds> set_environments(Worlds& self, const MaybeNumbers& rotations, const MaybeNumbers& intensities) {
    const auto read = [&](std::string_view name, const MaybeNumbers& source) {
        return source.object.is_none() ? std::vector<float>()
                                       : WorldArray(name, source.object, {self.get_count()}).floats();
    };
    return {self.set_environments(read("rotations", rotations), read("intensities", intensities))};
}

} // namespace

void bind_worlds(py::module_& module) {
    Class<Worlds>(
        module, "Worlds",
        "Copies of a scene that differ only in N of its nodes, for `Renderer.render_worlds`.\n\n"
        "What lies below a listed node follows it. What is not set is as in the scene, which stays live "
        "and is never written to. Each setter copies an array of NumPy's or, through DLPack, of CUDA's.")
        .def(py::init([](const std::shared_ptr<Scene>& scene, const std::vector<std::shared_ptr<Node>>& nodes,
                         int count) {
                 return std::make_shared<Worlds>(
                     scene, std::vector<std::shared_ptr<const Node>>(nodes.begin(), nodes.end()), count);
             }),
             "scene"_a, "nodes"_a, "count"_a = 1,
             "Each node is listed once, and lies in the scene unless it is a camera.")
        .def_property_readonly(
            "scene", [](const Worlds& self) { return std::const_pointer_cast<Scene>(self.get_scene()); },
            "What all worlds share.")
        .def_property_readonly(
            "nodes",
            [](const Worlds& self) {
                std::vector<std::shared_ptr<Node>> nodes;
                for (const std::shared_ptr<const Node>& node : self.get_nodes()) {
                    nodes.push_back(std::const_pointer_cast<Node>(node));
                }
                return nodes;
            },
            "Those that differ, in the order of the arrays.")
        .def_property_readonly("count", &Worlds::get_count, "The number of worlds.")
        .def("set_world_matrices", set_world_matrices, "matrices"_a,
             "(count, N, 4, 4). Packed float32 in CUDA's memory stays on the GPU, and NaN there hides its "
             "node.")
        .def("set_world_poses", set_world_poses, "positions"_a, "rotations"_a,
             "(count, N, 3), and (count, N, 4) quaternions (x, y, z, w), in place of matrices. Each node "
             "keeps its scale.")
        .def(
            "set_color_scales", set_color_scales, "colors"_a,
            "(count, N, 4), in place of each node's `ColorScaleAttrib`. On a light it multiplies the colour.")
        .def("set_visible", set_visible, "flags"_a, "(count, N), in place of each node's `visible`.")
        .def("set_environments", set_environments, "rotations"_a = py::none(), "intensities"_a = py::none(),
             "Each is (count,), in place of the environment's own. None changes nothing.")
        .def("__repr__", [](const Worlds& self) {
            return fmt::format("<Worlds: {} of {} nodes>", self.get_count(), self.get_nodes().size());
        });
}

} // namespace burnish::python
