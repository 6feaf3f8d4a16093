/// Software prefetching. Nodes are scattered in memory, so a loop over many would stall on cache misses.
#pragma once

#include <burnish/core/node.hpp>

namespace burnish::detail {

/// How many iterations ahead to prefetch.
inline constexpr std::size_t prefetch_distance = 8;

/// Prefetches a node's stamps and transform, which are its first members.
inline void prefetch(const Node& node) {
    constexpr std::size_t cache_line = 64;
    for (std::size_t line = 0; line < 3; ++line) {
        __builtin_prefetch(reinterpret_cast<const std::byte*>(&node) + line * cache_line);
    }
}

} // namespace burnish::detail
