#pragma once

#include <cstddef>
#include <functional>
#include <future>

namespace burnish::detail {

/// How many threads the caller may keep busy, itself included: the smallest of its CPU affinity, the cgroup
/// CPU quota, and `set_thread_count` or BURNISH_THREADS. Inside a task of `parallel_for` it is that task's
/// share, so nested calls do not multiply the threads. Only the first call reads files. Throws
/// `std::invalid_argument` if BURNISH_THREADS is malformed.
int core_count();

/// Calls `task(0)` to `task(count - 1)` on up to `core_count()` threads, and rethrows the failure with the
/// lowest index, so that an error does not depend on timing. No thread outlives the call, which keeps `fork`
/// safe.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

/// As `parallel_for`, on up to `threads` threads even if that exceeds `core_count()`, for a number that the
/// user chose.
void parallel_for_on(int threads, std::size_t count, const std::function<void(std::size_t)>& task);

/// The `std::async` policy for work that overlaps the caller's: deferred if only one thread is allowed.
std::launch background_launch();

} // namespace burnish::detail
