#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <utility>

namespace burnish::viewer {

/// Notices when any of some files has been written.
class FileWatch {
public:
    void add(const std::filesystem::path& path) { times_.try_emplace(path, time_of(path)); }

    /// True once for each change, debounced until the files have stopped changing.
    bool has_changed() {
        const auto now = std::chrono::steady_clock::now();
        if (now < next_look_) {
            return false;
        }
        next_look_ = now + std::chrono::milliseconds(200);
        const bool was_changing = std::exchange(is_changing_, look());
        return was_changing && !is_changing_;
    }

private:
    static std::filesystem::file_time_type time_of(const std::filesystem::path& path) {
        std::error_code missing;
        return std::filesystem::last_write_time(path, missing);
    }

    bool look() {
        bool changed = false;
        for (auto& [path, time] : times_) {
            const auto written = time_of(path);
            changed |= std::exchange(time, written) != written;
        }
        return changed;
    }

    std::map<std::filesystem::path, std::filesystem::file_time_type> times_;
    std::chrono::steady_clock::time_point next_look_;
    bool is_changing_ = false;
};

} // namespace burnish::viewer
