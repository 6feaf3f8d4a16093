#include "decode/accessors.hpp"

#include <burnish/core/detail/scans.hpp>

#include <algorithm>
#include <cstring>

namespace burnish::gltf {
namespace {

/// Converts one stored component, with the normalisation of glTF 2.0, section 3.11.
template <class Number, class Stored> Number to_number(Stored value, bool normalized) {
    if constexpr (std::is_floating_point_v<Number> && std::is_integral_v<Stored>) {
        return normalized ? std::max(static_cast<Number>(value) /
                                         static_cast<Number>(std::numeric_limits<Stored>::max()),
                                     Number{-1})
                          : static_cast<Number>(value);
    } else if constexpr (std::is_integral_v<Stored>) {
        // Saturates, so that an index that is too large cannot wrap around into range.
        return std::in_range<Number>(value) ? static_cast<Number>(value) : std::numeric_limits<Number>::max();
    } else if constexpr (std::is_integral_v<Number>) {
        return value >= 0 && value < 65535 ? static_cast<Number>(value) : std::numeric_limits<Number>::max();
    } else {
        return value;
    }
}

template <class Stored, class Number>
void convert_from(const Strided& source, Number* out, std::size_t width) {
    if (std::is_same_v<Stored, Number> && source.stride == width * sizeof(Number) &&
        source.format.width == width) {
        std::copy_n(source.first, source.count * source.stride, reinterpret_cast<std::byte*>(out));
        return;
    }
    const std::size_t components = std::min(width, source.format.width);
    for (std::size_t i = 0; i < source.count; ++i) {
        for (std::size_t component = 0; component < components; ++component) {
            Stored value{};
            std::memcpy(&value, source.first + i * source.stride + component * sizeof value, sizeof value);
            out[i * width + component] = to_number<Number>(value, source.format.normalized);
        }
    }
}

} // namespace

template <class Number> void convert(const Strided& source, Number* out, std::size_t width) {
    switch (source.format.type) {
    case ComponentType::INT8: convert_from<std::int8_t>(source, out, width); break;
    case ComponentType::UINT8: convert_from<std::uint8_t>(source, out, width); break;
    case ComponentType::INT16: convert_from<std::int16_t>(source, out, width); break;
    case ComponentType::UINT16: convert_from<std::uint16_t>(source, out, width); break;
    case ComponentType::INT32: convert_from<std::int32_t>(source, out, width); break;
    case ComponentType::UINT32: convert_from<std::uint32_t>(source, out, width); break;
    case ComponentType::FLOAT: convert_from<float>(source, out, width); break;
    }
}

Accessors::Entry& Accessors::entry_for(Index index, std::type_index type) {
    const std::scoped_lock lock(mutex_);
    return entries_[{index, type}];
}

template <class Number>
const Number* Accessors::find_in_place(const Accessor& accessor, std::size_t width) const {
    constexpr ComponentType type = std::is_same_v<Number, float> ? ComponentType::FLOAT
                                   : sizeof(Number) == 4         ? ComponentType::UINT32
                                                                 : ComponentType::UINT16;
    if (!accessor.data || accessor.sparse || accessor.format.type != type || accessor.format.width != width) {
        return nullptr;
    }
    const std::size_t stride = document_.views[accessor.data->view].stride;
    const std::byte* first = views_[accessor.data->view].data() + accessor.data->offset;
    const bool is_packed = stride == 0 || stride == width * sizeof(Number);
    const bool is_aligned = reinterpret_cast<std::uintptr_t>(first) % alignof(Number) == 0;
    const bool is_large =
        is_worth_sharing(accessor.count * accessor.format.size(), views_.storage_size(accessor.data->view));
    return is_packed && is_aligned && is_large ? reinterpret_cast<const Number*>(first) : nullptr;
}

template <class Number> void Accessors::read(Index index, Number* out, std::size_t width) const {
    const Accessor& accessor = document_.accessors[index];
    const Format& format = accessor.format;
    const auto start_of = [&](const ViewOffset& place) { return views_[place.view].data() + place.offset; };
    if (accessor.data) {
        const std::size_t stride = document_.views[accessor.data->view].stride;
        convert({start_of(*accessor.data), stride == 0 ? format.size() : stride, accessor.count, format}, out,
                width);
    }
    if (!accessor.sparse) {
        return;
    }
    const Sparse& sparse = *accessor.sparse;
    std::vector<std::uint32_t> places(sparse.count);
    convert({start_of(sparse.indices), size_of(sparse.index_type), sparse.count, {sparse.index_type}},
            places.data(), 1);
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (places[i] >= accessor.count) {
            throw LoadError(fmt::format("accessors[{}] has the sparse index {}, but only {} elements", index,
                                        places[i], accessor.count));
        }
        convert({start_of(sparse.values) + i * format.size(), format.size(), 1, format},
                out + places[i] * width, width);
    }
}

void Accessors::require_finite(Index index, std::span<const float> numbers) {
    Entry& entry = entry_for(index, typeid(void));
    const std::scoped_lock lock(entry.mutex);
    if (!entry.is_finite) {
        entry.is_finite = detail::are_finite(numbers);
    }
    if (!*entry.is_finite) {
        throw LoadError(fmt::format("accessors[{}] holds NaN or infinity", index));
    }
}

template void convert(const Strided&, float*, std::size_t);
template void convert(const Strided&, std::uint32_t*, std::size_t);
template void convert(const Strided&, std::uint16_t*, std::size_t);
template const float* Accessors::find_in_place(const Accessor&, std::size_t) const;
template const std::uint32_t* Accessors::find_in_place(const Accessor&, std::size_t) const;
template const std::uint16_t* Accessors::find_in_place(const Accessor&, std::size_t) const;
template void Accessors::read(Index, float*, std::size_t) const;
template void Accessors::read(Index, std::uint32_t*, std::size_t) const;
template void Accessors::read(Index, std::uint16_t*, std::size_t) const;

} // namespace burnish::gltf
