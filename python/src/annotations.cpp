// `Annotation`, `Snapshot` and `tone_map`, and what the writers in burnish.datasets need.
#include "arrays.hpp"
#include "binding.hpp"

#include <burnish/core/detail/posed_triangles.hpp>

#include <fmt/format.h>

namespace burnish::python {
namespace {

void bind_annotation(py::module_& module) {
    const auto mask = [](Image Annotation::* member) {
        return [member](const Annotation& self) {
            const Size size = (self.*member).get_size();
            return Hinted<"numpy.typing.NDArray[numpy.bool_]">{
                share(self.*member, true).reshape({size.height, size.width}).view("bool")};
        };
    };
    const auto box = [](std::optional<glm::ivec4> Annotation::* member) {
        return [member](const Annotation& self) {
            const std::optional<glm::ivec4>& own = self.*member;
            return own ? std::optional(std::tuple(own->x, own->y, own->z, own->w)) : std::nullopt;
        };
    };
    py::class_<Annotation>(module, "Annotation",
                           "What one picture shows of an object, which is a node and all below it.")
        .def_readonly("node", &Annotation::node, "The object.")
        .def_property_readonly("mask", mask(&Annotation::mask), "bool (H, W): where it is seen.")
        .def_property_readonly("amodal_mask", mask(&Annotation::amodal_mask),
                               "bool (H, W): where it would be seen if nothing hid it.")
        .def_property_readonly("box", box(&Annotation::box),
                               "(x, y, width, height) of `mask` in pixels, or None if that is empty.")
        .def_property_readonly("amodal_box", box(&Annotation::amodal_box), "The same for `amodal_mask`.")
        .def_property_readonly(
            "visible_fraction", [](const Annotation& self) { return for_python(self.visible_fraction); },
            "The pixels of `mask` over those of `amodal_mask`, or 0.")
        .def_readonly(
            "object_to_camera", &Annotation::object_to_camera,
            "(4, 4): from the node's axes to OpenCV's of the camera, with the node's scale in the world.")
        .def("__repr__", [](const Annotation& self) {
            return py::str("<Annotation of {!r}, {:.0%} visible>")
                .format(decode(self.node->get_name()), self.visible_fraction);
        });
}

Hinted<"numpy.typing.NDArray[numpy.uint8]"> tone_map_array(const ArrayLike& radiance, float exposure,
                                                           ToneMapping tone_mapping) {
    const py::array_t<float, py::array::c_style | py::array::forcecast> values(
        py::module_::import("numpy").attr("asarray")(radiance.object, "float32"));
    std::vector<py::ssize_t> shape(values.shape(), values.shape() + values.ndim());
    burnish::detail::require(!shape.empty() && (shape.back() == 3 || shape.back() == 4) &&
                                 values.size() > 0 && values.size() < INT32_MAX,
                             "radiance must have the shape (..., 3) or (..., 4), and not be empty");
    const auto channels = static_cast<int>(std::exchange(shape.back(), 4));
    Image image({1, static_cast<int>(values.size() / channels)}, channels, PixelType::FLOAT32);
    std::copy_n(values.data(), values.size(), image.values<float>().begin());
    return {share(tone_map(image, exposure, tone_mapping), true).reshape(shape)};
}

} // namespace

void bind_annotations(py::module_& module) {
    bind_annotation(module);
    const Class<Snapshot> snapshot(module, "Snapshot",
                                   "The poses of a scene and a camera at one moment, for `flow_to`. Only the "
                                   "renderer that made it can use it.");
    module.def("_posed_triangles", [](const Node& root) {
        const MeshData mesh = burnish::detail::posed_triangles(root);
        return py::make_tuple(share(mesh.positions),
                              py::array(std::ssize(mesh.indices), mesh.indices.data()));
    });
    module.def("_save_image", [](const py::object& pixels, const std::filesystem::path& path) {
        const Image image = read_image(pixels);
        const WithoutGil released;
        save_image(image, path);
    });
    module.def(
        "tone_map", tone_map_array, "radiance"_a, "exposure"_a = 1.0, "tone_mapping"_a = "neutral",
        "The `color` of a `radiance` output, as uint8 (..., 4). It takes any array of (..., 3) or (..., 4).");
}

} // namespace burnish::python
