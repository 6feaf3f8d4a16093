#pragma once

#include "descriptor.hpp"
#include "json.hpp"

#include <filesystem>
#include <map>

namespace burnish {

/// A report's entries, by their model as JSON text.
using ReportEntries = std::map<std::string, Json>;

/// The report.jsonl of an output folder. Its lock keeps other runs out, and ends with the process.
class ReportFile {
public:
    /// Creates the folder and the file if need be. Throws `Error` if another run holds the lock.
    explicit ReportFile(const std::filesystem::path& folder);
    ReportFile(const ReportFile&) = delete;
    ReportFile& operator=(const ReportFile&) = delete;
    ~ReportFile() { unlock(); }

    /// A line that was truncated when a process was killed is skipped.
    ReportEntries read() const;
    /// Replaces the whole file in one step, and keeps it locked throughout.
    void replace(const std::string& text);
    void append(const Json& entry) const;
    /// Closing would not do, since a forked child may share the descriptor.
    void unlock() const;

private:
    std::filesystem::path path_;
    Descriptor file_;
};

} // namespace burnish
