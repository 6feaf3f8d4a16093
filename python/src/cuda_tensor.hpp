#pragma once

#include "casters.hpp"

#include <burnish/render/worlds.hpp>

#include <dlpack/dlpack.h>

namespace burnish::python {

/// Another library's array in CUDA's memory, borrowed through DLPack.
class CudaTensor {
public:
    /// Nothing for an object that is not in CUDA's memory.
    static std::optional<CudaTensor> of(py::handle source);

    std::vector<py::ssize_t> shape() const { return {tensor_->shape, tensor_->shape + tensor_->ndim}; }
    /// Nothing unless it is packed float32.
    std::optional<CudaFloats> as_floats() const;
    /// A NumPy array with its values.
    py::object to_cpu() const;

private:
    explicit CudaTensor(py::capsule capsule);

    const std::byte* data() const {
        return static_cast<const std::byte*>(tensor_->data) + tensor_->byte_offset;
    }
    std::vector<py::ssize_t> packed_strides() const;
    std::vector<py::ssize_t> strides() const;

    py::capsule capsule_; ///< It is not renamed, so it frees the tensor itself.
    const DLTensor* tensor_;
};

} // namespace burnish::python
