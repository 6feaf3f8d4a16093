// Buffers, their views, and accessors.
#include "check/check.hpp"

#include <algorithm>
#include <array>

namespace burnish::gltf {
namespace {

// With these bounds no product or sum below can overflow.
constexpr std::uint64_t max_elements = std::uint64_t{1} << 40U;
constexpr std::uint64_t widest_stride = 1U << 16U;

ByteRange check_range(const Element& view, const Document& document) {
    const ByteRange range{.buffer = view["buffer"].index(document.buffers.size(), "buffers"),
                          .offset = view["byteOffset"].integer_or(0),
                          .length = view["byteLength"].integer()};
    if (const std::uint64_t length = document.buffers[range.buffer].length;
        range.offset + range.length > length) {
        view.fail("ends at byte {}, past the length of buffers[{}], which is {}", range.offset + range.length,
                  range.buffer, length);
    }
    return range;
}

/// Checks the preconditions that meshoptimizer's decoder only asserts.
bool fits_together(const Meshopt& meshopt) {
    using enum Meshopt::Filter;
    const std::uint64_t stride = meshopt.stride;
    if (meshopt.mode != Meshopt::Mode::ATTRIBUTES) {
        return (stride == 2 || stride == 4) && meshopt.filter == NONE &&
               (meshopt.mode == Meshopt::Mode::INDICES || meshopt.count % 3 == 0);
    }
    return stride % 4 == 0 && ((meshopt.filter != OCTAHEDRAL && meshopt.filter != COLOR) || stride <= 8) &&
           (meshopt.filter != QUATERNION || stride == 8);
}

Meshopt check_meshopt(const Element& element, const BufferView& view, const Document& document) {
    constexpr auto modes = detail::names("ATTRIBUTES", "TRIANGLES", "INDICES");
    constexpr auto filters = detail::names("NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR");
    const Meshopt meshopt{
        .source = check_range(element, document),
        .count = element["count"].integer(0, max_elements),
        .stride = element["byteStride"].integer(1, 256),
        .mode = static_cast<Meshopt::Mode>(element["mode"].choice(modes)),
        .filter = static_cast<Meshopt::Filter>(element["filter"] ? element["filter"].choice(filters) : 0)};
    if (!fits_together(meshopt)) {
        element.fail("has a byteStride, count or filter that its mode does not allow");
    }
    if (meshopt.count * meshopt.stride < view.range.length) {
        element.fail("decodes to {} bytes, and its view has {}", meshopt.count * meshopt.stride,
                     view.range.length);
    }
    return meshopt;
}

BufferView check_view(const Element& element, const Document& document) {
    BufferView view{.range = check_range(element, document)};
    if (const Element stride = element["byteStride"]) {
        view.stride = stride.integer(0, widest_stride);
    }
    // An older meshoptimizer cannot decode all of the KHR extension, so its fallback is read if there is one.
    const bool has_fallback = document.buffers[view.range.buffer].uri.has_value();
    if (const Element ext = element.extension("EXT_meshopt_compression")) {
        view.meshopt = check_meshopt(ext, view, document);
    } else if (const Element khr = element.extension("KHR_meshopt_compression"); khr && !has_fallback) {
        view.meshopt = check_meshopt(khr, view, document);
    }
    return view;
}

ComponentType check_component_type(const Element& element) {
    const std::uint64_t code = element.integer();
    if (code < static_cast<int>(ComponentType::INT8) || code > static_cast<int>(ComponentType::FLOAT)) {
        element.fail("is {}, which is no component type", code);
    }
    return static_cast<ComponentType>(code);
}

/// The parts of a sparse accessor are packed, whatever their view's stride.
ViewOffset check_extent(const Element& element, std::uint64_t count, std::size_t size, bool packed,
                        const Document& document) {
    const ViewOffset place{element["bufferView"].index(document.views.size(), "bufferViews"),
                           element["byteOffset"].integer_or(0)};
    const BufferView& view = document.views[place.view];
    const std::uint64_t stride = packed || view.stride == 0 ? size : view.stride;
    if (stride < size) {
        element.fail("has elements of {} bytes, and bufferViews[{}] a stride of {}", size, place.view,
                     stride);
    }
    if (const std::uint64_t end = place.offset + (count == 0 ? 0 : (count - 1) * stride + size);
        end > view.range.length) {
        element.fail("ends at byte {}, past the {} of bufferViews[{}]", end, view.range.length, place.view);
    }
    return place;
}

Sparse check_sparse(const Element& element, const Accessor& accessor, const Document& document) {
    const std::uint64_t count = element["count"].integer(0, accessor.count);
    const ComponentType index_type = check_component_type(element["indices"]["componentType"]);
    if (index_type == ComponentType::FLOAT) {
        element["indices"].fail("must be whole numbers");
    }
    return {.count = count,
            .index_type = index_type,
            .indices = check_extent(element["indices"], count, size_of(index_type), true, document),
            .values = check_extent(element["values"], count, accessor.format.size(), true, document)};
}

Accessor check_accessor(const Element& element, const Document& document) {
    constexpr auto types = detail::names("SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4");
    constexpr std::array<std::size_t, types.size()> widths{1, 2, 3, 4, 4, 9, 16};
    Accessor accessor{.format = {.type = check_component_type(element["componentType"]),
                                 .width = widths.at(element["type"].choice(types)),
                                 .normalized = element["normalized"].boolean_or(false)},
                      .count = element["count"].integer(0, max_elements)};
    if (element["bufferView"]) {
        accessor.data = check_extent(element, accessor.count, accessor.format.size(), false, document);
    }
    if (const Element sparse = element["sparse"]) {
        accessor.sparse = check_sparse(sparse, accessor, document);
    }
    return accessor;
}

} // namespace

void check_storage(const Element& root, Document& document) {
    for (const Element& buffer : root["buffers"].items()) {
        document.buffers.push_back({buffer["uri"] ? std::optional(buffer["uri"].text()) : std::nullopt,
                                    buffer["byteLength"].integer()});
    }
    for (const Element& view : root["bufferViews"].items()) {
        document.views.push_back(check_view(view, document));
    }
    for (const Element& accessor : root["accessors"].items()) {
        document.accessors.push_back(check_accessor(accessor, document));
    }
}

Index accessor_of_width(const Element& reference, const Document& document, std::size_t min_width,
                        std::size_t max_width) {
    const Index index = reference.index(document.accessors.size(), "accessors");
    if (const std::size_t width = document.accessors[index].format.width;
        width < min_width || width > max_width) {
        reference.fail("needs elements of {} numbers, and accessors[{}] has {}",
                       std::clamp(width, min_width, max_width), index, width);
    }
    return index;
}

} // namespace burnish::gltf
