#include <burnish/core/detail/memory.hpp>

#include <sys/mman.h>

#include <memory>

namespace burnish::detail {
namespace {

void advise(void* start, std::size_t bytes, std::size_t granule, int advice) {
    if (std::align(granule, granule, start, bytes)) {
        madvise(start, bytes / granule * granule, advice);
    }
}

} // namespace

void prefer_huge_pages(void* start, std::size_t bytes) { advise(start, bytes, 2U << 20U, MADV_HUGEPAGE); }

void map_pages_now(void* start, std::size_t bytes) {
    constexpr int populate_write = 23; // MADV_POPULATE_WRITE, which glibc names only from 2.35 on.
    advise(start, bytes, 64U << 10U, populate_write);
}

} // namespace burnish::detail
