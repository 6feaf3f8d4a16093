/// The bound on the threads that Burnish starts for its own work.
#pragma once

#include <optional>

namespace burnish {

/// Lets each call use at most `count` threads, the calling one included, to decode, filter and copy. It holds
/// for the whole process, and takes the place of the variable BURNISH_THREADS; `std::nullopt` returns to that
/// default. CPU affinity and cgroup CPU quotas bound the threads too. The driver's threads are not counted.
/// Throws `std::invalid_argument` for a count below 1.
void set_thread_count(std::optional<int> count);

} // namespace burnish
