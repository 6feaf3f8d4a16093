#pragma once

#include <burnish/gltf/load.hpp>

#include <chrono>
#include <map>
#include <utility>

namespace burnish::viewer {

/// Notices when a model or a file that it names has been written.
class FileWatch {
public:
    FileWatch() = default;
    explicit FileWatch(const std::filesystem::path& model) : times_{{model, {}}} {
        for (const std::filesystem::path& path : files_named_by(model)) {
            times_[path];
        }
        look();
    }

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
    bool look() {
        bool changed = false;
        for (auto& [path, time] : times_) {
            std::error_code missing;
            const auto written = std::filesystem::last_write_time(path, missing);
            changed |= std::exchange(time, written) != written;
        }
        return changed;
    }

    std::map<std::filesystem::path, std::filesystem::file_time_type> times_;
    std::chrono::steady_clock::time_point next_look_;
    bool is_changing_ = false;
};

} // namespace burnish::viewer
