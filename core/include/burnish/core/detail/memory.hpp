/// For large buffers. Touching fresh memory 4 KB at a time takes as long as decoding into it. These functions
/// are only hints, and come before the memory is touched.
#pragma once

#include <cstddef>
#include <vector>

namespace burnish::detail {

/// For what is allocated again and again, such as frames. A virtual machine may have given its free huge
/// pages back to its host, and then the first ones take several times as long as small pages.
void prefer_huge_pages(void* start, std::size_t bytes);

/// For what is allocated once: gets all its small pages in one call.
void map_pages_now(void* start, std::size_t bytes);

template <class T> std::vector<T> make_large_vector(std::size_t count, const T& value) {
    std::vector<T> values;
    values.reserve(count);
    map_pages_now(values.data(), count * sizeof(T));
    values.resize(count, value);
    return values;
}

} // namespace burnish::detail
