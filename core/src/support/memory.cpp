#include <burnish/core/detail/memory.hpp>

#include <burnish/core/detail/parallel.hpp>

#include <sys/mman.h>

#include <algorithm>
#include <memory>
#include <new>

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

void map_next_allocation(std::size_t bytes) {
    constexpr std::size_t part = 4U << 20U;
    constexpr std::size_t most_kept = 32U << 20U; // mallopt(3), M_MMAP_THRESHOLD.
    if (bytes < part || bytes >= most_kept) {
        return;
    }
    // glibc gives a large block back to the system, and keeps blocks of that size from then on.
    operator delete(operator new(bytes + (64U << 10U), std::nothrow));
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): a vector would touch it
    const std::unique_ptr<std::byte[]> block(new (std::nothrow) std::byte[bytes]);
    if (!block) {
        return; // The library reports it, in its own terms.
    }
    parallel_for((bytes + part - 1) / part,
                 [&](std::size_t i) { map_pages_now(&block[i * part], std::min(part, bytes - i * part)); });
}

} // namespace burnish::detail
