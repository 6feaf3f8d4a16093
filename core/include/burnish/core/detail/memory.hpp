/// For large buffers. Touching fresh memory 4 KB at a time takes as long as decoding into it.
#pragma once

#include <cstddef>
#include <vector>

namespace burnish::detail {

/// Only a hint, and best given before the memory is touched.
void prefer_huge_pages(void* start, std::size_t bytes);

template <class T> std::vector<T> make_large_vector(std::size_t count, const T& value) {
    std::vector<T> values;
    values.reserve(count);
    prefer_huge_pages(values.data(), count * sizeof(T));
    values.resize(count, value);
    return values;
}

} // namespace burnish::detail
