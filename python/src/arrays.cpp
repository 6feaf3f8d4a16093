#include "arrays.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace burnish::python {
namespace {

std::string text_of(py::handle object) { return py::str(object); }

py::array as_array(std::string_view name, py::handle source) {
    py::array array = py::module_::import("numpy").attr("asarray")(source);
    if (std::string_view("fiu").find(array.dtype().kind()) == std::string_view::npos) {
        throw py::type_error(fmt::format("{} must hold numbers, not {}", name, text_of(array.dtype())));
    }
    return array;
}

[[noreturn]] void wrong_shape(std::string_view name, std::string_view wanted, const py::array& array) {
    throw py::value_error(
        fmt::format("{} must have the shape {}, not {}", name, wanted, text_of(array.attr("shape"))));
}

/// Integers other than uint8 and uint16 are refused: their range is ambiguous, and a guess would be silently
/// wrong.
PixelType color_type_of(std::string_view name, const py::array& array) {
    if (array.dtype().kind() == 'f') {
        return PixelType::FLOAT32;
    }
    if (array.dtype().kind() == 'u' && array.itemsize() <= 2) {
        return array.itemsize() == 1 ? PixelType::UINT8 : PixelType::UINT16;
    }
    throw py::type_error(
        fmt::format("{} must be uint8, uint16 or float, not {}", name, text_of(array.dtype())));
}

/// Converts a PIL image's mode first, since its array may hold palette indices, CMYK or single bits.
py::object in_plain_channels(py::handle image) {
    if (py::hasattr(image, "getbands")) {
        const std::string mode = text_of(image.attr("mode"));
        if (mode != "F" && !mode.starts_with('I')) {
            return image.attr("convert")(mode == "LA" ? "LA" : "RGBA");
        }
    }
    return py::reinterpret_borrow<py::object>(image);
}

py::dtype dtype_of(PixelType type) {
    return with_value_type(type, []<class T>(T) { return py::dtype::of<T>(); });
}

py::array view_of(const py::dtype& type, const std::vector<py::ssize_t>& shape, const void* data,
                  std::shared_ptr<const void> owner) {
    using Owner = std::shared_ptr<const void>;
    const py::capsule base(new Owner(std::move(owner)), [](void* held) { delete static_cast<Owner*>(held); });
    return {type, shape, data, base};
}

} // namespace

Floats read_floats(std::string_view name, py::handle source, std::span<const py::ssize_t> inner) {
    const py::array array = as_array(name, source);
    const bool is_empty_list = array.ndim() == 1 && array.size() == 0;
    if (!is_empty_list && (array.ndim() == 0 ||
                           !std::ranges::equal(std::span(array.shape(), array.ndim()).subspan(1), inner))) {
        wrong_shape(name, fmt::format("(N, {})", fmt::join(inner, ", ")), array);
    }
    return array;
}

std::vector<glm::mat4> read_matrices(std::string_view name, py::handle source) {
    const Floats floats = read_floats(name, source, std::array<py::ssize_t, 2>{4, 4});
    std::vector<glm::mat4> matrices(floats.size() / 16);
    std::transform(reinterpret_cast<const glm::mat4*>(floats.data()),
                   reinterpret_cast<const glm::mat4*>(floats.data()) + matrices.size(), matrices.begin(),
                   [](const glm::mat4& rows) { return glm::transpose(rows); });
    return matrices;
}

std::vector<std::uint32_t> read_indices(py::handle source, int corners) {
    const py::array array = as_array("indices", source);
    if (array.ndim() != 1 && (array.ndim() != 2 || array.shape(1) != corners)) {
        wrong_shape("indices", fmt::format("(N,) or (N, {})", corners), array);
    }
    const py::array_t<double, py::array::c_style | py::array::forcecast> numbers = array;
    std::vector<std::uint32_t> indices(numbers.size());
    std::transform(numbers.data(), numbers.data() + numbers.size(), indices.begin(), [](double index) {
        if (index >= 0 && index <= std::numeric_limits<std::uint32_t>::max() && index == std::floor(index)) {
            return static_cast<std::uint32_t>(index);
        }
        throw py::value_error(fmt::format("indices holds {}, which is no vertex's number", index));
    });
    return indices;
}

std::vector<glm::vec4> read_colors(py::handle source) {
    const py::array array = as_array("colors", source);
    const PixelType type = color_type_of("colors", array);
    const float white =
        type == PixelType::FLOAT32 ? 1 : std::exp2(8.0f * static_cast<float>(bytes_per_value(type))) - 1;
    if (array.ndim() != 2 || (array.shape(1) != 3 && array.shape(1) != 4)) {
        wrong_shape("colors", "(N, 3) or (N, 4)", array);
    }
    const Floats floats = array;
    const auto channels = static_cast<std::size_t>(array.shape(1));
    std::vector<glm::vec4> colors(array.shape(0), glm::vec4(1));
    for (std::size_t i = 0; i < colors.size() * channels; ++i) {
        colors[i / channels][static_cast<int>(i % channels)] = floats.data()[i] / white;
    }
    return colors;
}

Image read_image(py::handle source) {
    const py::array array = as_array("an image", in_plain_channels(source));
    const PixelType type = color_type_of("an image", array);
    const bool has_channels = array.ndim() == 3 && array.shape(2) <= 4;
    if ((array.ndim() != 2 && !has_channels) || array.size() == 0 ||
        std::max(array.shape(0), array.shape(1)) > INT_MAX) {
        wrong_shape("an image", "(H, W) or (H, W, 1 to 4)", array);
    }
    Image image({static_cast<int>(array.shape(1)), static_cast<int>(array.shape(0))},
                has_channels ? static_cast<int>(array.shape(2)) : 1, type);
    share(image, true).attr("reshape")(array.attr("shape"))[py::ellipsis()] = array;
    return image;
}

py::array share(const py::dtype& type, const std::vector<py::ssize_t>& shape, const void* data,
                std::shared_ptr<const void> owner) {
    py::array array = view_of(type, shape, data, std::move(owner));
    array.attr("setflags")(false);
    return array;
}

py::array share(std::vector<glm::mat4> matrices) {
    for (glm::mat4& matrix : matrices) {
        matrix = glm::transpose(matrix);
    }
    const SharedArray<glm::mat4> rows = std::move(matrices);
    return share(py::dtype::of<float>(), {static_cast<py::ssize_t>(rows.size()), 4, 4}, rows.data(),
                 rows.storage());
}

py::array share(const Image& image, bool writable) {
    std::vector<py::ssize_t> shape{image.get_size().height, image.get_size().width};
    if (image.get_channels() > 1) {
        shape.push_back(image.get_channels());
    }
    const py::dtype type = dtype_of(image.get_type());
    const auto owner = std::make_shared<Image>(image);
    return writable ? view_of(type, shape, image.bytes().data(), owner)
                    : share(type, shape, image.bytes().data(), owner);
}

} // namespace burnish::python
