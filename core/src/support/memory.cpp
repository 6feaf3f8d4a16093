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

void map_pages_now(void* start, std::size_t bytes) { advise(start, bytes, 64U << 10U, MADV_POPULATE_WRITE); }

} // namespace burnish::detail
