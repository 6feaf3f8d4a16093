#include "arrays.hpp"
#include "binding.hpp"

#include <fmt/format.h>

namespace burnish::python {
namespace {

using MaybeArray = Hinted<"numpy.typing.ArrayLike | None">;
using MaybeFloats = Hinted<"numpy.typing.NDArray[numpy.float32] | None">;
using UvArgument =
    Hinted<"numpy.typing.ArrayLike | collections.abc.Mapping[str, numpy.typing.ArrayLike] | None">;

std::vector<UvSet> read_uv_sets(const py::object& source) {
    std::vector<UvSet> sets;
    if (py::hasattr(source, "items")) {
        for (const auto& [name, uvs] : py::dict(source)) {
            sets.push_back({read_vectors<2>("uvs", uvs), py::str(name)});
        }
        return sets;
    }
    const py::array array = py::module_::import("numpy").attr("asarray")(source);
    if (array.ndim() != 3) {
        return {{read_vectors<2>("uvs", array)}};
    }
    for (const py::handle uvs : array) {
        sets.push_back({read_vectors<2>("uvs", uvs)});
    }
    return sets;
}

int corners_of(PrimitiveMode mode) {
    if (mode == PrimitiveMode::TRIANGLES) {
        return 3;
    }
    return mode == PrimitiveMode::LINES ? 2 : 1;
}

/// As for a texture, AUTO takes whole numbers for sRGB.
std::vector<glm::vec4> read_linear_colors(const py::object& source, ColorSpace space) {
    std::vector<glm::vec4> colors = read_colors(source);
    if (space == ColorSpace::SRGB || (space == ColorSpace::AUTO && py::array(source).dtype().kind() == 'u')) {
        for (glm::vec4& color : colors) {
            color = {srgb_to_linear(color.r), srgb_to_linear(color.g), srgb_to_linear(color.b), color.a};
        }
    }
    return colors;
}

/// `data` with each array that is not None.
MeshData with_arrays(MeshData data, const py::object& positions, const MaybeArray& indices,
                     const MaybeArray& normals, const UvArgument& uvs, const MaybeArray& colors,
                     const MaybeArray& tangents, ColorSpace color_space) {
    if (!positions.is_none() || !data.positions) {
        data.positions = read_vectors<3>("positions", positions);
    }
    if (!indices.object.is_none()) {
        data.indices = read_indices(indices.object, corners_of(data.mode));
    }
    if (!normals.object.is_none()) {
        data.normals = read_vectors<3>("normals", normals.object);
    }
    if (!uvs.object.is_none()) {
        data.uvs = read_uv_sets(uvs.object);
    }
    if (!colors.object.is_none()) {
        data.colors = read_linear_colors(colors.object, color_space);
    }
    if (!tangents.object.is_none()) {
        data.tangents = read_vectors<4>("tangents", tangents.object);
    }
    return data;
}

Hinted<"numpy.typing.NDArray[numpy.uint32] | None"> share_indices(const Mesh& mesh) {
    const MeshData& data = *mesh.get_data();
    if (!data.indices) {
        return {py::none()};
    }
    const int corners = corners_of(data.mode);
    std::vector<py::ssize_t> shape{static_cast<py::ssize_t>(data.indices.size()) / corners};
    if (corners > 1) {
        shape.push_back(corners);
    }
    return {share(py::dtype::of<std::uint32_t>(), shape, data.indices.data(), data.indices.storage())};
}

void bind_shapes(Class<Mesh>& mesh) {
    mesh.def_static(
            "box", [](const Factors<3>& size) { return Mesh::box(size); }, "size"_a = 1.0,
            "A box around the origin, of one size or three.")
        .def_static(
            "sphere", &Mesh::sphere, "radius"_a = 0.5, "segments"_a = 32, "rings"_a = 0,
            "`segments` go around, and `rings` from pole to pole; 0 rings means half as many as segments.")
        .def_static(
            "plane", [](const Factors<2>& size, int segments) { return Mesh::plane(size, segments); },
            "size"_a = 1.0, "segments"_a = 1, "In XZ, facing +Y, with `segments` squares along each side.")
        .def_static("capsule", &Mesh::capsule, "radius"_a = 0.25, "height"_a = 1.0, "segments"_a = 32,
                    "Along Y. `height` includes the two round ends.")
        .def_static("cylinder", &Mesh::cylinder, "radius"_a = 0.5, "height"_a = 1.0, "segments"_a = 32,
                    "Along Y, with both caps.")
        .def_static("cone", &Mesh::cone, "radius"_a = 0.5, "height"_a = 1.0, "segments"_a = 32,
                    "With its tip toward +Y.")
        .def_static("torus", &Mesh::torus, "radius"_a = 0.5, "tube_radius"_a = 0.2, "segments"_a = 32,
                    "Around Y. `radius` reaches the middle of the tube.");
}

void bind_arrays(Class<Mesh>& mesh) {
    mesh.def_property_readonly(
            "positions", [](const Mesh& self) { return FloatArray{share(self.get_data()->positions)}; },
            "(N, 3).")
        .def_property_readonly(
            "indices", share_indices,
            "(M, 3) for triangles, (M, 2) for lines, and else flat. It is None if the mesh has no indices.")
        .def_property_readonly(
            "normals", [](const Mesh& self) { return MaybeFloats{share(self.get_data()->normals)}; },
            "(N, 3).")
        .def_property_readonly(
            "colors", [](const Mesh& self) { return MaybeFloats{share(self.get_data()->colors)}; },
            "(N, 4), linear.")
        .def_property_readonly(
            "tangents", [](const Mesh& self) { return MaybeFloats{share(self.get_data()->tangents)}; },
            "(N, 4), as in glTF.")
        .def_property_readonly(
            "uvs",
            [](const Mesh& self) {
                const std::vector<UvSet>& sets = self.get_data()->uvs;
                return MaybeFloats{sets.empty() ? py::none() : share(sets.front().coordinates)};
            },
            "(N, 2): the first UV set.")
        .def_property_readonly(
            "uv_sets",
            [](const Mesh& self) {
                std::vector<FloatArray> sets;
                for (const UvSet& set : self.get_data()->uvs) {
                    sets.push_back({share(set.coordinates)});
                }
                return sets;
            },
            "Every UV set.")
        .def_property_readonly(
            "mode", [](const Mesh& self) { return self.get_data()->mode; }, "How the vertices join up.");
}

} // namespace

void bind_meshes(py::module_& module) {
    bind_enum<PrimitiveMode>(module, "How a mesh's vertices join up.");
    Class<Mesh> mesh(module, "Mesh",
                     "Geometry that any number of nodes may draw. Its arrays read back as read-only ones.");
    mesh.def(
            py::init([](const ArrayLike& positions, const MaybeArray& indices, const MaybeArray& normals,
                        const UvArgument& uvs, const MaybeArray& colors, const MaybeArray& tangents,
                        PrimitiveMode mode, ColorSpace color_space) {
                return Mesh::create(with_arrays({.mode = mode}, positions.object, indices, normals, uvs,
                                                colors, tangents, color_space));
            }),
            "positions"_a, "indices"_a = py::none(), py::kw_only(), "normals"_a = py::none(),
            "uvs"_a = py::none(), "colors"_a = py::none(), "tangents"_a = py::none(), "mode"_a = "triangles",
            "color_space"_a = "linear",
            "Front faces wind anticlockwise. Without normals, triangles are shaded flat.\n\n"
            "`uvs` is one set, a list of sets, or a dict of named sets. `colors` are uint8, uint16 or float. "
            "Give `color_space='srgb'` for those of a colour map or a photograph.")
        .def(
            "update",
            [](Mesh& self, const MaybeArray& positions, const MaybeArray& indices, const MaybeArray& normals,
               const UvArgument& uvs, const MaybeArray& colors, const MaybeArray& tangents,
               ColorSpace color_space) {
                return Self<Mesh>{self.update(with_arrays(*self.get_data(), positions.object, indices,
                                                          normals, uvs, colors, tangents, color_space))};
            },
            "positions"_a = py::none(), "indices"_a = py::none(), py::kw_only(), "normals"_a = py::none(),
            "uvs"_a = py::none(), "colors"_a = py::none(), "tangents"_a = py::none(),
            "color_space"_a = "linear", "Replaces the arrays that are given. Only those are uploaded again.")
        .def("with_flat_normals", &Mesh::with_flat_normals,
             "A new mesh in which each triangle has its own vertices and normal.")
        .def("with_smooth_normals", &Mesh::with_smooth_normals,
             "A new mesh whose normals are averaged over all faces that meet at a position.")
        .def("with_tangents", &Mesh::with_tangents, "uv_set"_a = 0,
             "A new mesh with MikkTSpace's tangents. Vertices on a mirror seam are split.")
        .def("__repr__", [](const Mesh& self) {
            const MeshData& data = *self.get_data();
            return fmt::format("<Mesh of {}, {} vertices>", to_string(data.mode), data.positions.size());
        });
    def_copy(mesh, "An independent mesh with the same arrays.");
    def_extras(mesh);
    bind_shapes(mesh);
    bind_arrays(mesh);
}

} // namespace burnish::python
