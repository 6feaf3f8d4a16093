#include <burnish/core/detail/cgroup.hpp>

#include <algorithm>
#include <charconv>
#include <climits>
#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

namespace burnish::detail {
namespace {

namespace fs = std::filesystem;

enum class CgroupVersion : std::uint8_t { V1, V2 };

struct CgroupMount {
    CgroupVersion version;
    fs::path top_cgroup; ///< The cgroup at the mount point. In a container it may lie below the real root.
    fs::path mount_point;
};

/// Empty if the file cannot be read.
std::vector<std::string> read_lines(const fs::path& path) {
    std::vector<std::string> lines;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        lines.push_back(line);
    }
    return lines;
}

std::vector<std::string> split_fields(std::string_view text, char separator) {
    std::vector<std::string> fields;
    for (std::size_t start = 0; start <= text.size(); start += fields.back().size() + 1) {
        fields.emplace_back(text.substr(start, text.find(separator, start) - start));
    }
    return fields;
}

bool lists_cpu_controller(std::string_view controllers) {
    return std::ranges::count(split_fields(controllers, ','), "cpu") > 0;
}

/// mountinfo writes a space, tab, newline or backslash as a backslash and three octal digits.
std::string unescape_octal(std::string text) {
    for (std::size_t at = 0; at + 3 < text.size(); ++at) {
        if (char letter = 0; text[at] == '\\') {
            std::from_chars(text.data() + at + 1, text.data() + at + 4, letter, 8);
            text.replace(at, 4, 1, letter);
        }
    }
    return text;
}

/// Parses a line of /proc/self/mountinfo, if it mounts a hierarchy that can hold CPU quotas. The line is
/// "ID PARENT DEVICE ROOT MOUNT_POINT OPTIONS [TAG...] - TYPE SOURCE SUPER_OPTIONS".
std::optional<CgroupMount> parse_cgroup_mount(std::string_view line) {
    const std::vector<std::string> fields = split_fields(line, ' ');
    const auto dash = std::ranges::find(fields, "-");
    if (dash - fields.begin() < 6 || fields.end() - dash < 4) {
        return std::nullopt;
    }
    const bool is_v2 = dash[1] == "cgroup2";
    if (!is_v2 && (dash[1] != "cgroup" || !lists_cpu_controller(dash[3]))) {
        return std::nullopt;
    }
    return CgroupMount{is_v2 ? CgroupVersion::V2 : CgroupVersion::V1, unescape_octal(fields[3]),
                       unescape_octal(fields[4])};
}

/// This process's cgroup, or an empty path. A line of /proc/self/cgroup is "ID:CONTROLLERS:PATH", and that of
/// v2 has no controllers.
fs::path own_cgroup(const fs::path& root, CgroupVersion version) {
    for (const std::string& line : read_lines(root / "proc/self/cgroup")) {
        const std::vector<std::string> fields = split_fields(line, ':');
        if (fields.size() >= 3 &&
            (version == CgroupVersion::V2 ? fields[1].empty() : lists_cpu_controller(fields[1]))) {
            return line.substr(fields[0].size() + fields[1].size() + 2); // The path may hold colons.
        }
    }
    return {};
}

/// The folders of this process's cgroup and of those ancestors that the mount shows.
std::vector<fs::path> cgroup_folders(const fs::path& root, const CgroupMount& mount) {
    const fs::path relative = own_cgroup(root, mount.version).lexically_relative(mount.top_cgroup);
    if (relative.empty() || *relative.begin() == "..") {
        return {};
    }
    std::vector<fs::path> folders{root / mount.mount_point.relative_path()};
    for (const fs::path& name : relative) {
        folders.push_back(folders.back() / name);
    }
    return folders;
}

/// The number in one field of a file's first line, or 0 if there is none.
std::int64_t read_number_field(const fs::path& path, std::size_t field) {
    const std::vector<std::string> lines = read_lines(path);
    const std::vector<std::string> fields = split_fields(lines.empty() ? "" : lines.front(), ' ');
    std::int64_t number = 0;
    if (field < fields.size()) {
        std::from_chars(fields[field].data(), fields[field].data() + fields[field].size(), number);
    }
    return number;
}

/// A cgroup may run for `quota` microseconds in each `period`. For no limit, v2 has "max" and v1 has -1.
std::optional<int> read_cpu_quota(const fs::path& folder, CgroupVersion version) {
    const bool is_v2 = version == CgroupVersion::V2;
    const std::int64_t quota = read_number_field(folder / (is_v2 ? "cpu.max" : "cpu.cfs_quota_us"), 0);
    const std::int64_t period =
        read_number_field(folder / (is_v2 ? "cpu.max" : "cpu.cfs_period_us"), is_v2 ? 1 : 0);
    if (quota <= 0 || period <= 0) {
        return std::nullopt;
    }
    return static_cast<int>(std::min<std::int64_t>((quota - 1) / period + 1, INT_MAX));
}

} // namespace

std::optional<int> cgroup_cpu_quota(const fs::path& root) {
    std::optional<int> smallest;
    for (const std::string& line : read_lines(root / "proc/self/mountinfo")) {
        const std::optional<CgroupMount> mount = parse_cgroup_mount(line);
        if (!mount) {
            continue;
        }
        for (const fs::path& folder : cgroup_folders(root, *mount)) {
            if (const std::optional<int> quota = read_cpu_quota(folder, mount->version)) {
                smallest = std::min(*quota, smallest.value_or(INT_MAX));
            }
        }
    }
    return smallest;
}

} // namespace burnish::detail
