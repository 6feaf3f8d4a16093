#include "casters.hpp"

#include <burnish/core/color.hpp>

#include <fmt/format.h>
#include <pybind11/numpy.h>

namespace burnish::python {
namespace {

using Doubles = py::array_t<double, py::array::c_style | py::array::forcecast>;

/// Accepts numeric data only: NumPy would also convert text and None to numbers.
std::optional<Doubles> as_doubles(py::handle source) {
    const py::array array = py::array::ensure(source);
    if (!array || std::string_view("fiub").find(array.dtype().kind()) == std::string_view::npos) {
        return std::nullopt;
    }
    return Doubles::ensure(array);
}

[[noreturn]] void wrong_shape(std::string_view wanted, py::handle source) {
    throw py::value_error(fmt::format("expected {}, and got the shape {}", wanted,
                                      std::string(py::str(py::array::ensure(source).attr("shape")))));
}

/// A tuple of floats, the usual case, needs no array.
template <class Number> bool read_plain_tuple(py::handle source, std::span<Number> out) {
    for (std::size_t i = 0; i < out.size(); ++i) {
        PyObject* item = PyTuple_GET_ITEM(source.ptr(), static_cast<Py_ssize_t>(i));
        if (!PyFloat_CheckExact(item)) {
            return false;
        }
        out[i] = static_cast<Number>(PyFloat_AS_DOUBLE(item));
    }
    return true;
}

py::handle read_only(py::array array) {
    py::detail::array_proxy(array.ptr())->flags &= ~py::detail::npy_api::NPY_ARRAY_WRITEABLE_;
    return array.release();
}

template <class Number> std::optional<std::size_t> read_into(py::handle source, std::span<Number> out) {
    if (PyTuple_CheckExact(source.ptr())) {
        if (const std::size_t count = py::len(source);
            count <= out.size() && read_plain_tuple(source, out.first(count))) {
            return count;
        }
    }
    const std::optional<Doubles> numbers = as_doubles(source);
    if (!numbers) {
        return std::nullopt;
    }
    const auto count = static_cast<std::size_t>(numbers->size());
    if (numbers->ndim() > 1 || count > out.size()) {
        wrong_shape(fmt::format("{} numbers", out.size()), source);
    }
    std::copy_n(numbers->data(), count, out.begin());
    return count;
}

template <class Number> bool fill_vector(py::handle source, std::span<Number> out, bool one_for_all) {
    const std::optional<std::size_t> count = read_into(source, out);
    if (count == 1 && one_for_all) {
        std::ranges::fill(out, Number{out[0]});
    } else if (count && count != out.size()) {
        wrong_shape(fmt::format("{} numbers", out.size()), source);
    }
    return count.has_value();
}

template <class Number> bool fill_matrix(py::handle source, std::span<Number> out, int side) {
    const std::optional<Doubles> numbers = as_doubles(source);
    if (!numbers) {
        return false;
    }
    if (numbers->ndim() != 2 || numbers->shape(0) != side || numbers->shape(1) != side) {
        wrong_shape(fmt::format("a {0}x{0} matrix", side), source);
    }
    for (int i = 0; i < side * side; ++i) {
        out[i] = static_cast<Number>(numbers->at(i % side, i / side));
    }
    return true;
}

} // namespace

std::optional<std::size_t> read_numbers(py::handle source, std::span<float> out) {
    return read_into(source, out);
}
bool read_vector(py::handle source, std::span<float> out, bool one_for_all) {
    return fill_vector(source, out, one_for_all);
}
bool read_vector(py::handle source, glm::dvec3& out) {
    return fill_vector(source, std::span(&out.x, 3), false);
}
bool read_matrix(py::handle source, std::span<float> out, int side) { return fill_matrix(source, out, side); }
bool read_matrix(py::handle source, glm::dmat4& out) {
    return fill_matrix(source, std::span(&out[0].x, 16), 4);
}

bool read_color(py::handle source, std::span<float> out) {
    glm::vec4 color(1);
    if (py::isinstance<py::str>(source)) {
        color = parse_color(source.cast<std::string>());
    } else if (const std::optional<std::size_t> count = read_numbers(source, floats_in(color)); !count) {
        return false;
    } else if (count == 1) {
        color.g = color.b = color.r;
    } else if (count < 3) {
        wrong_shape("a colour of 3 or 4 numbers", source);
    }
    if (out.size() == 3 && color.a != 1) {
        throw py::value_error("this colour takes no alpha");
    }
    std::copy_n(&color.r, out.size(), out.begin());
    return true;
}

bool read_size(py::handle source, Size& size) {
    glm::vec2 sides(0);
    if (!read_vector(source, floats_in(sides), true)) {
        return false;
    }
    if (sides != glm::floor(sides) || glm::length(sides) > 1e9f) {
        throw py::value_error(
            fmt::format("size must be a whole number of pixels, not {}x{}", sides.x, sides.y));
    }
    size = {static_cast<int>(sides.x), static_cast<int>(sides.y)};
    return true;
}

py::handle make_vector(std::span<const float> values) {
    return read_only(py::array_t<float>(static_cast<py::ssize_t>(values.size()), values.data()));
}

py::handle make_vector(const glm::dvec3& values) { return read_only(py::array_t<double>(3, &values.x)); }

py::handle make_matrix(std::span<const float> values, int side) {
    py::array_t<float> matrix({side, side});
    for (int i = 0; i < side * side; ++i) {
        matrix.mutable_at(i % side, i / side) = values[i];
    }
    return read_only(std::move(matrix));
}

} // namespace burnish::python
