#include "arrays.hpp"
#include "binding.hpp"

#include <burnish/core/detail/files.hpp>

#include <dlpack/dlpack.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

namespace burnish::python {
namespace {

using AnyArray = Hinted<"numpy.typing.NDArray[typing.Any]">;

constexpr std::array<const char*, enum_count<Output>> output_docs{
    "uint8 (H, W, 4): sRGB with straight alpha.",
    "float32 (H, W, 4): nits before exposure, with premultiplied alpha.",
    "float32 (H, W): metres along the view's axis, or 0.",
    "float32 (H, W, 3): in the world.",
    "float32 (H, W, 3): in the world, with normal maps.",
    "float32 (H, W, 3): the triangle's, in the world.",
    "uint32 (H, W): the drawn node's id, or 0.",
    "uint32 (H, W): the drawn node's label, or 0.",
    "int32 (H, W): the triangle's index in its mesh, or -1.",
    "float32 (H, W, 3): linear.",
    "float32 (H, W, 3): the diffuse albedo.",
    "float32 (H, W, 3): the reflectance head on.",
    "float32 (H, W, 3): nits.",
    "float32 (H, W, 3): the normal map's vector.",
    "float32 (H, W).",
    "float32 (H, W).",
    "float32 (H, W).",
    "float32 (H, W, 2): the mesh's first set, untransformed.",
    "float32 (H, W): metres along the pixel's ray, or 0.",
    "float32 (H, W, 3): `normal`, in the camera node's own axes.",
    "float32 (H, W, 2): where the point lies in the snapshot's picture, less where it lies here, in pixels.",
    "bool (H, W): whether the snapshot's camera saw the point.",
};

std::vector<std::string_view> output_names(const FrameLayout& frame) {
    std::vector<std::string_view> names;
    std::ranges::transform(frame.get_outputs(), std::back_inserter(names), to_string<Output>);
    return names;
}

int views_in(const FrameLayout& frame) {
    const std::optional<int> count = frame.get_world_count() ? frame.get_world_count() : frame.get_count();
    if (!count) {
        throw py::type_error("the frame is not a batch");
    }
    return *count;
}

/// Binds the members that CPU and CUDA frames share. `array_of` gives one output.
template <class T, class ArrayOf> void def_frame(py::class_<T>& frame, ArrayOf array_of) {
    for (const Output output : enumerators<Output>()) {
        frame.def_property_readonly(
            std::string(to_string(output)).c_str(), [=](const T& self) { return array_of(self, output); },
            output_docs.at(index_of(output)));
    }
    frame.def_property_readonly(
             "size", [](const T& self) { return self.get_size(); }, "(width, height).")
        .def_property_readonly(
            "outputs", [](const T& self) { return output_names(self); },
            "The names of the outputs that it holds.")
        .def("__len__", [](const T& self) { return views_in(self); })
        .def("__bool__", [](const T&) { return true; })
        .def(
            "__getitem__",
            [](const T& self, int index) { return self[index < 0 ? index + views_in(self) : index]; },
            "index"_a, "One view of a batch, or the batch of one world. It shares its pixels.")
        .def("__iter__",
             [](const T& self) {
                 std::vector<T> views;
                 views.reserve(views_in(self));
                 for (int i = 0; i < views_in(self); ++i) {
                     views.push_back(self[i]);
                 }
                 return py::typing::Iterator<T>(py::iter(py::cast(std::move(views))));
             })
        .def("__repr__", [](const T& self) {
            const std::optional<int> count = self.get_count();
            const std::optional<int> worlds = self.get_world_count();
            return fmt::format("<Frame {}{}{}x{}: {}>", worlds ? fmt::format("of {} worlds ", *worlds) : "",
                               count ? fmt::format("of {} views, ", *count / worlds.value_or(1)) : "",
                               self.get_size().width, self.get_size().height,
                               fmt::join(output_names(self), ", "));
        });
}

void bind_host_frame(py::module_& module) {
    py::class_<Frame> frame(
        module, "Frame",
        "The pictures of one render, as arrays with the top row first. Those of a batch have a leading N.\n\n"
        "No later frame overwrites them.");
    def_frame(frame, [](const Frame& self, Output output) {
        py::array values = share(self.get(output), true).reshape(self.shape_of(output));
        return AnyArray{output == Output::FLOW_VISIBLE ? values.view("bool") : values};
    });
    frame
        .def(
            "preview",
            [](const Frame& self, Output name) {
                std::vector<std::size_t> shape = self.shape_of(name);
                shape.resize(shape.size() - (format_of(name).channels > 1 ? 1 : 0));
                shape.push_back(4);
                return Hinted<"numpy.typing.NDArray[numpy.uint8]">{
                    share(self.preview(name), true).reshape(shape)};
            },
            "name"_a = "color", "Any output as uint8 (H, W, 4), coloured for the eye.")
        .def(
            "save", &Frame::save, "path"_a, "output"_a = py::none(), py::kw_only(), "fps"_a = 30.0,
            "scale"_a = py::none(), py::call_guard<WithoutGil>(),
            "Writes .png, .jpg (laid on white), .webp, .exr or .npz, by the suffix.\n\n"
            "The output is by default the colour, and for .npz all. Depth, positions, UVs and ids are never "
            "written with loss: "
            "where the format cannot hold them, it raises. A batch goes to .npz, or to an animated .webp.\n\n"
            "With `scale`, a .png holds depth or distance times that, in 16 bits. It raises if a value does "
            "not fit.")
        .def(
            "__array__",
            [](const py::object& self, const Hinted<"numpy.typing.DTypeLike | None">& dtype,
               std::optional<bool> copy) {
                return AnyArray{py::module_::import("numpy").attr(copy.value_or(false) ? "array" : "asarray")(
                    self.attr("color"), dtype.object)};
            },
            "dtype"_a = py::none(), "copy"_a = py::none(), "The colour.")
        .def("_repr_png_", [](const Frame& self) {
            const Frame views = self.get_world_count() ? self[0] : self;
            return py::bytes(burnish::detail::as_text(
                encode_image((views.get_count() ? views[0] : views).preview(self.get_outputs().front()),
                             ImageFormat::PNG)));
        });
}

struct CudaArray {
    std::shared_ptr<std::byte> memory;
    std::vector<std::int64_t> shape;
    DLDataType type;
    int device;
};

DLDataType dlpack_type(Output output) {
    constexpr std::uint8_t boolean = 6; // kDLBool, which is newer than Debian 12's header.
    if (output == Output::FLOW_VISIBLE) {
        return {boolean, 8, 1};
    }
    const PixelType type = format_of(output).type;
    const DLDataTypeCode integer = type == PixelType::INT32 ? kDLInt : kDLUInt;
    return {static_cast<std::uint8_t>(type == PixelType::FLOAT32 ? kDLFloat : integer),
            static_cast<std::uint8_t>(8 * bytes_per_value(type)), 1};
}

/// DLPack's protocol: whoever takes the tensor renames the capsule, and later calls the deleter.
py::capsule to_dlpack(const CudaArray& array) {
    struct Exported {
        CudaArray array;
        std::vector<std::int64_t> strides; ///< In elements.
        DLManagedTensor managed{};         // NOLINT(bugprone-invalid-enum-default-initialization): set below
    };
    auto* exported = new Exported{array, array.shape};
    std::exclusive_scan(array.shape.rbegin(), array.shape.rend(), exported->strides.rbegin(), std::int64_t{1},
                        std::multiplies());
    DLTensor& tensor = exported->managed.dl_tensor;
    tensor.data = array.memory.get();
    tensor.device = {kDLCUDA, array.device};
    tensor.ndim = static_cast<int>(array.shape.size());
    tensor.dtype = array.type;
    tensor.shape = exported->array.shape.data();
    tensor.strides = exported->strides.data();
    exported->managed.manager_ctx = exported;
    exported->managed.deleter = [](DLManagedTensor* self) {
        delete static_cast<Exported*>(self->manager_ctx);
    };
    return py::capsule(&exported->managed, "dltensor", [](PyObject* capsule) {
        if (PyCapsule_IsValid(capsule, "dltensor") != 0) {
            auto* untaken = static_cast<DLManagedTensor*>(PyCapsule_GetPointer(capsule, "dltensor"));
            untaken->deleter(untaken);
        }
    });
}

void bind_cuda_frame(py::module_& module) {
    using Pair = std::pair<int, int>;
    py::class_<CudaArray>(
        module, "CudaArray",
        "An array in a GPU's memory, which `torch.from_dlpack` and its kin take without a copy.")
        .def_property_readonly(
            "shape",
            [](const CudaArray& self) { return Hinted<"tuple[int, ...]">{py::tuple(py::cast(self.shape))}; },
            "As NumPy's would be.")
        .def(
            "__dlpack__",
            [](const CudaArray& self, const Hinted<"typing.Any">&, const std::optional<Pair>&,
               const std::optional<Pair>& device, std::optional<bool> copy) {
                if (copy.value_or(false) || (device && *device != Pair(kDLCUDA, self.device))) {
                    throw py::buffer_error(
                        "the array is only ever shared, on its own GPU: take it as it is, and "
                        "then copy or move the tensor");
                }
                return Hinted<"typing.Any">{to_dlpack(self)};
            },
            py::kw_only(), "stream"_a = py::none(), "max_version"_a = py::none(), "dl_device"_a = py::none(),
            "copy"_a = py::none(),
            "All writes are complete, so any stream may read it. A copy or another device raises "
            "`BufferError`.")
        .def("__dlpack_device__", [](const CudaArray& self) { return Pair(kDLCUDA, self.device); });
    py::class_<CudaFrame> frame(module, "CudaFrame",
                                "A batch that stayed on the GPU. No later frame overwrites it.");
    def_frame(frame, [](const CudaFrame& self, Output output) {
        const std::vector<std::size_t> shape = self.shape_of(output);
        return CudaArray{
            self.get(output), {shape.begin(), shape.end()}, dlpack_type(output), self.get_device()};
    });
}

} // namespace

void bind_frames(py::module_& module) {
    bind_enum<Output>(module, "One of the pictures that a render can give.");
    bind_host_frame(module);
    bind_cuda_frame(module);
}

} // namespace burnish::python
