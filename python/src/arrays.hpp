#pragma once
/// Large arrays, to and from NumPy. What comes in is copied, and what goes out is shared.

#include "casters.hpp"

#include <burnish/core/shared_array.hpp>

#include <pybind11/numpy.h>

namespace burnish::python {

using FloatArray = Hinted<"numpy.typing.NDArray[numpy.float32]">;
using Floats = py::array_t<float, py::array::c_style | py::array::forcecast>;

/// Any numbers in the shape (N, *inner).
Floats read_floats(std::string_view name, py::handle source, std::span<const py::ssize_t> inner);

template <int N> std::vector<glm::vec<N, float>> read_vectors(std::string_view name, py::handle source) {
    const Floats floats = read_floats(name, source, std::array<py::ssize_t, 1>{N});
    const auto* first = reinterpret_cast<const glm::vec<N, float>*>(floats.data());
    return {first, first + floats.size() / N};
}

/// (N, 4, 4).
std::vector<glm::mat4> read_matrices(std::string_view name, py::handle source);
/// Whole numbers, flat or `corners` to a row.
std::vector<std::uint32_t> read_indices(py::handle source, int corners);
/// (N, 3) or (N, 4), of uint8, uint16 or floats.
std::vector<glm::vec4> read_colors(py::handle source);
/// (H, W) or (H, W, 1 to 4), of uint8, uint16 or floats.
Image read_image(py::handle source);

/// A read-only NumPy view, which keeps `owner` alive.
py::array share(const py::dtype& type, const std::vector<py::ssize_t>& shape, const void* data,
                std::shared_ptr<const void> owner);

/// A NumPy view of a shared array, or None if that is absent.
template <int N> py::object share(const SharedArray<glm::vec<N, float>>& array) {
    if (!array) {
        return py::none();
    }
    return share(py::dtype::of<float>(), {static_cast<py::ssize_t>(array.size()), N}, array.data(),
                 array.storage());
}

py::array share(std::vector<glm::mat4> matrices);
/// A NumPy view of an image. One channel gives (H, W).
py::array share(const Image& image, bool writable);

} // namespace burnish::python
