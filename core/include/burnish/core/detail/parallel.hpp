#pragma once

#include <cstddef>
#include <functional>

namespace burnish::detail {

/// The cores that this process may run on.
int core_count();

/// Calls `task(0)` to `task(count - 1)` on all cores, and rethrows the failure with the lowest index,
/// so that an error does not depend on timing. No thread outlives the call, which keeps `fork` safe.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

} // namespace burnish::detail
