/// CPU quotas of Linux control groups, which is how containers limit CPU time. See cgroups(7).
#pragma once

#include <filesystem>
#include <optional>

namespace burnish::detail {

/// The smallest CPU quota of this process's cgroup and its ancestors, in cores and rounded up. It reads
/// cgroup v2's cpu.max and v1's cpu.cfs_quota_us; a missing or malformed file sets no quota. `root` is the
/// folder that holds proc/ and the cgroup mounts.
std::optional<int> cgroup_cpu_quota(const std::filesystem::path& root = "/");

} // namespace burnish::detail
