/// Nodes lie scattered in memory, so a loop over many waits for each unless it asks ahead.
#pragma once

#include <burnish/core/node.hpp>

namespace burnish::detail {

/// In turns of the loop.
inline constexpr std::size_t prefetch_distance = 8;

/// Its stamps and its place, which come first.
inline void prefetch(const Node& node) {
    constexpr std::size_t cache_line = 64;
    for (std::size_t line = 0; line < 3; ++line) {
        __builtin_prefetch(reinterpret_cast<const std::byte*>(&node) + line * cache_line);
    }
}

} // namespace burnish::detail
