#pragma once

#include "check/document.hpp"
#include "decode/views.hpp"

#include <burnish/core/detail/memory.hpp>

#include <any>
#include <map>
#include <mutex>
#include <typeindex>

namespace burnish::gltf {

/// A strided view of an accessor's elements in their stored format.
struct Strided {
    const std::byte* first;
    std::size_t stride;
    std::size_t count;
    Format format;
};

/// Converts each element into the front of `width` numbers of `out`. `Number` is float, uint32 or uint16.
template <class Number> void convert(const Strided& source, Number* out, std::size_t width);

/// The component type and count of `T`. An array of scalars takes an element's components one after another.
template <class T> struct Numeric {
    using Number = typename T::value_type;
    static constexpr std::size_t width(const Format&) { return sizeof(T) / sizeof(Number); }
};
template <class T>
    requires std::is_arithmetic_v<T>
struct Numeric<T> {
    using Number = T;
    static constexpr std::size_t width(const Format& format) { return format.width; }
};

/// An array of `T` for `count` elements, which `fill(numbers, width)` writes. Components that the format
/// lacks are 1, as is the alpha of a colour without one. The rest start at 0.
template <class T, class Fill> std::vector<T> make_array(std::size_t count, const Format& format, Fill fill) {
    using Number = typename Numeric<T>::Number;
    const std::size_t width = Numeric<T>::width(format);
    std::vector<T> array = detail::make_large_vector(count * width * sizeof(Number) / sizeof(T), T(0));
    auto* numbers = reinterpret_cast<Number*>(array.data());
    for (std::size_t component = format.width; component < width; ++component) {
        for (std::size_t i = 0; i < count; ++i) {
            numbers[i * width + component] = 1;
        }
    }
    fill(numbers, width);
    return array;
}

/// Decodes each accessor once, for any number of threads, so that primitives which share one share the array.
class Accessors {
public:
    Accessors(const Document& document, const Views& views) : document_(document), views_(views) {}

    template <class T> SharedArray<T> get(Index index) {
        Entry& entry = entry_for(index, typeid(T));
        const std::scoped_lock lock(entry.mutex);
        if (!entry.array.has_value()) {
            entry.array = decode<T>(index);
        }
        return std::any_cast<SharedArray<T>>(entry.array);
    }

    /// As `get`, and throws `LoadError` for NaN or infinity.
    template <class T> SharedArray<T> get_finite(Index index) {
        SharedArray<T> array = get<T>(index);
        require_finite(
            index, {reinterpret_cast<const float*>(array.data()), array.size() * sizeof(T) / sizeof(float)});
        return array;
    }

private:
    struct Entry {
        std::mutex mutex;
        std::any array;
        std::optional<bool> is_finite;
    };

    template <class T> SharedArray<T> decode(Index index) const {
        using Number = typename Numeric<T>::Number;
        const Accessor& accessor = document_.accessors[index];
        const std::size_t width = Numeric<T>::width(accessor.format);
        if (const auto* numbers = find_in_place<Number>(accessor, width); numbers && accessor.data) {
            return {
                views_.storage(accessor.data->view),
                {reinterpret_cast<const T*>(numbers), accessor.count * width * sizeof(Number) / sizeof(T)}};
        }
        return make_array<T>(accessor.count, accessor.format,
                             [&](Number* numbers, std::size_t) { read(index, numbers, width); });
    }

    /// The accessor's data for zero-copy use. Null unless it is tightly packed in the wanted type, and is a
    /// large part of its buffer.
    template <class Number> const Number* find_in_place(const Accessor& accessor, std::size_t width) const;

    Entry& entry_for(Index index, std::type_index type);
    template <class Number> void read(Index index, Number* out, std::size_t width) const;
    void require_finite(Index index, std::span<const float> numbers);

    const Document& document_;
    const Views& views_;
    std::mutex mutex_;
    std::map<std::pair<Index, std::type_index>, Entry> entries_;
};

} // namespace burnish::gltf
