#pragma once
/// pybind11 type casters for vectors, matrices, colours and enums. A value of the wrong kind is a TypeError,
/// and one of the right kind but the wrong shape a ValueError.

#include <burnish/core/detail/require.hpp>
#include <burnish/core/enum_names.hpp>
#include <burnish/core/optional_size.hpp>

#include <glm/gtc/quaternion.hpp>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <span>

namespace burnish::python {

namespace py = pybind11;

/// Text as a template argument.
// NOLINTBEGIN(modernize-avoid-c-arrays): it is made from a literal, and pybind11 takes one
template <std::size_t N> struct Text {
    constexpr Text(const char (&text)[N]) { std::copy_n(text, N, letters); }
    char letters[N]{};
};
// NOLINTEND(modernize-avoid-c-arrays)

/// Any object, shown in signatures as `Hint`.
template <Text Hint> struct Hinted {
    py::object object;
};
using ArrayLike = Hinted<"numpy.typing.ArrayLike">;

/// Three numbers or four, one for grey, or "#rrggbb". `N` says whether it may have an alpha.
template <int N> struct Color : glm::vec<N, float> {};

/// `N` numbers, or one that is broadcast to all.
template <int N> struct Factors : glm::vec<N, float> {};

/// What a method returns so that calls can be chained.
template <class T> struct Self {
    T& object;
};

/// Specialised for each enum, beside its binding.
template <NamedEnum E> struct EnumName;
template <NamedEnum E>
inline py::handle enum_class; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

/// One number, or a flat sequence of up to `out.size()`. Returns how many, or nothing for another kind of
/// object.
std::optional<std::size_t> read_numbers(py::handle source, std::span<float> out);
bool read_vector(py::handle source, std::span<float> out, bool one_for_all);
bool read_vector(py::handle source, glm::dvec3& out);
bool read_color(py::handle source, std::span<float> out);
/// Reads a matrix into glm's column-major order.
bool read_matrix(py::handle source, std::span<float> out, int side);
bool read_matrix(py::handle source, glm::dmat4& out);
bool read_size(py::handle source, Size& size);
/// Makes a read-only array. A matrix is passed in glm's column-major order.
py::handle make_vector(std::span<const float> values);
py::handle make_vector(const glm::dvec3& values);
py::handle make_matrix(std::span<const float> values, int side);

template <class T> std::span<float> floats_in(T& value) {
    return {reinterpret_cast<float*>(&value), burnish::detail::float_count<T>};
}

} // namespace burnish::python

namespace pybind11::detail {

namespace bp = burnish::python;

inline constexpr auto array_hint = io_name("numpy.typing.ArrayLike", "numpy.typing.NDArray[numpy.float32]");

template <int N> struct type_caster<glm::vec<N, float>> {
    using Vector = glm::vec<N, float>;
    PYBIND11_TYPE_CASTER(Vector, array_hint);
    bool load(handle source, bool) { return bp::read_vector(source, bp::floats_in(value), false); }
    static handle cast(Vector vector, return_value_policy, handle) {
        return bp::make_vector(bp::floats_in(vector));
    }
};

template <> struct type_caster<glm::dvec3> {
    PYBIND11_TYPE_CASTER(glm::dvec3,
                         io_name("numpy.typing.ArrayLike", "numpy.typing.NDArray[numpy.float64]"));
    bool load(handle source, bool) { return bp::read_vector(source, value); }
    static handle cast(const glm::dvec3& vector, return_value_policy, handle) {
        return bp::make_vector(vector);
    }
};

template <> struct type_caster<glm::dmat4> {
    PYBIND11_TYPE_CASTER(glm::dmat4, array_hint);
    bool load(handle source, bool) { return bp::read_matrix(source, value); }
};

template <int N> struct type_caster<bp::Factors<N>> {
    PYBIND11_TYPE_CASTER(bp::Factors<N>, array_hint);
    bool load(handle source, bool) { return bp::read_vector(source, bp::floats_in(value), true); }
};

template <int N> struct type_caster<bp::Color<N>> {
    PYBIND11_TYPE_CASTER(bp::Color<N>, const_name("numpy.typing.ArrayLike | str"));
    bool load(handle source, bool) { return bp::read_color(source, bp::floats_in(value)); }
};

template <> struct type_caster<glm::quat> {
    PYBIND11_TYPE_CASTER(glm::quat, array_hint);
    bool load(handle source, bool) {
        glm::vec4 xyzw(0);
        const bool is_vector = bp::read_vector(source, bp::floats_in(xyzw), false);
        value = {xyzw.w, xyzw.x, xyzw.y, xyzw.z};
        return is_vector;
    }
    static handle cast(const glm::quat& q, return_value_policy, handle) {
        return bp::make_vector(std::array{q.x, q.y, q.z, q.w});
    }
};

template <int N> struct type_caster<glm::mat<N, N, float>> {
    using Matrix = glm::mat<N, N, float>;
    PYBIND11_TYPE_CASTER(Matrix, array_hint);
    bool load(handle source, bool) { return bp::read_matrix(source, bp::floats_in(value), N); }
    static handle cast(Matrix matrix, return_value_policy, handle) {
        return bp::make_matrix(bp::floats_in(matrix), N);
    }
};

template <> struct type_caster<burnish::Size> {
    PYBIND11_TYPE_CASTER(burnish::Size, io_name("int | collections.abc.Sequence[int]", "tuple[int, int]"));
    bool load(handle source, bool) { return bp::read_size(source, value); }
    static handle cast(burnish::Size size, return_value_policy, handle) {
        return pybind11::make_tuple(size.width, size.height).release();
    }
};

template <> struct type_caster<burnish::OptionalSize> : optional_caster<burnish::OptionalSize> {};

template <bp::Text Hint> struct type_caster<bp::Hinted<Hint>> {
    PYBIND11_TYPE_CASTER(bp::Hinted<Hint>, const_name(Hint.letters));
    bool load(handle source, bool) {
        value.object = reinterpret_borrow<object>(source);
        return true;
    }
    static handle cast(const bp::Hinted<Hint>& hinted, return_value_policy, handle) {
        return hinted.object.inc_ref();
    }
};

template <class T> struct type_caster<bp::Self<T>> {
    static constexpr auto name = const_name("typing_extensions.Self");
    static handle cast(bp::Self<T> self, return_value_policy, handle) {
        return make_caster<T>::cast(self.object, return_value_policy::reference, {});
    }
};

template <burnish::NamedEnum E> struct type_caster_enum_type_enabled<E> : std::false_type {};

/// An `enum.IntEnum`, which also takes a member's lower-case name or its plain number.
template <burnish::NamedEnum E> struct type_caster<E> {
    static constexpr auto class_name = const_name("burnish.") + const_name(bp::EnumName<E>::text.letters);
    PYBIND11_TYPE_CASTER(E,
                         const_name("@") + class_name + const_name(" | str@") + class_name + const_name("@"));
    bool load(handle source, bool) {
        if (isinstance<str>(source)) {
            value = burnish::from_string<E>(source.cast<std::string>());
        } else if (isinstance(source, bp::enum_class<E>) || PyLong_CheckExact(source.ptr())) {
            value = static_cast<E>(bp::enum_class<E>(source).template cast<int>());
        } else {
            return false;
        }
        return true;
    }
    static handle cast(E member, return_value_policy, handle) {
        return bp::enum_class<E>(burnish::index_of(member)).release();
    }
};

template <burnish::NamedEnum E> struct type_caster<burnish::EnumOrName<E>> : type_caster<E> {
    template <class> using cast_op_type = burnish::EnumOrName<E>;
    operator burnish::EnumOrName<E>() const { return this->value; }
};

} // namespace pybind11::detail
