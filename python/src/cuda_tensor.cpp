#include "cuda_tensor.hpp"

#include <burnish/render/detail/cuda_memory.hpp>

#include <fmt/format.h>
#include <pybind11/numpy.h>

#include <numeric>

namespace burnish::python {

CudaTensor::CudaTensor(py::capsule capsule)
    : capsule_(std::move(capsule)), tensor_(&capsule_.get_pointer<DLManagedTensor>()->dl_tensor) {}

std::optional<CudaTensor> CudaTensor::of(py::handle source) {
    if (!py::hasattr(source, "__dlpack_device__")) {
        return std::nullopt;
    }
    const int kind = py::int_(py::tuple(source.attr("__dlpack_device__")())[0]);
    if (kind != kDLCUDA && kind != kDLCUDAManaged) {
        return std::nullopt;
    }
    constexpr int default_stream = 1; // The producer makes that stream wait for its own.
    return CudaTensor(source.attr("__dlpack__")(py::arg("stream") = default_stream));
}

std::vector<py::ssize_t> CudaTensor::packed_strides() const {
    const std::vector<py::ssize_t> sizes = shape();
    std::vector<py::ssize_t> steps(sizes.size());
    std::exclusive_scan(sizes.rbegin(), sizes.rend(), steps.rbegin(), py::ssize_t{1}, std::multiplies());
    return steps;
}

/// In elements. That of an axis of one element means nothing, and is given as in a packed array.
std::vector<py::ssize_t> CudaTensor::strides() const {
    std::vector<py::ssize_t> steps = packed_strides();
    for (int axis = 0; axis < tensor_->ndim && tensor_->strides; ++axis) {
        steps[axis] = tensor_->shape[axis] > 1 ? tensor_->strides[axis] : steps[axis];
    }
    return steps;
}

std::optional<CudaFloats> CudaTensor::as_floats() const {
    if (tensor_->dtype.code != kDLFloat || tensor_->dtype.bits != 32 || tensor_->ndim == 0 ||
        strides() != packed_strides()) {
        return std::nullopt;
    }
    return CudaFloats{reinterpret_cast<const float*>(data()),
                      static_cast<std::size_t>(tensor_->shape[0] * strides()[0]), tensor_->device.device_id};
}

py::object CudaTensor::to_cpu() const {
    constexpr std::string_view kinds = "iuf???b"; // NumPy's letter for each of DLPack's codes.
    const DLDataType type = tensor_->dtype;
    if (type.code >= kinds.size() || kinds[type.code] == '?' || type.lanes != 1) {
        throw py::type_error("a CUDA array must hold floats, integers or booleans that NumPy has too");
    }
    const py::dtype dtype(fmt::format("{}{}", kinds[type.code], type.bits / 8));
    std::vector<py::ssize_t> steps = strides();
    py::ssize_t low = 0;
    py::ssize_t high = dtype.itemsize();
    for (int axis = 0; axis < tensor_->ndim; ++axis) {
        if (tensor_->shape[axis] == 0) {
            return py::array(dtype, shape());
        }
        steps[axis] *= dtype.itemsize();
        (steps[axis] < 0 ? low : high) += steps[axis] * (tensor_->shape[axis] - 1);
    }
    std::vector<std::byte> bytes(high - low);
    burnish::detail::copy_from_cuda(tensor_->device.device_id, data() + low, bytes);
    return py::array(dtype, shape(), steps, bytes.data() - low); // With no owner, it copies.
}

} // namespace burnish::python
