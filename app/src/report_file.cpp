#include "report_file.hpp"

#include <burnish/core/detail/files.hpp>
#include <burnish/core/errors.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <fstream>

namespace burnish {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_write(const fs::path& path) {
    throw fs::filesystem_error("cannot write", path, std::error_code(errno, std::generic_category()));
}

Descriptor open_to_append(const fs::path& path) {
    return Descriptor(open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
}

/// False only if another holds the lock: a file system without locks must not stop every run.
bool try_to_lock(const Descriptor& file) {
    return flock(file.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool is_still_at(const Descriptor& file, const fs::path& path) {
    struct stat opened{};
    struct stat named{};
    return fstat(file.get(), &opened) == 0 && stat(path.c_str(), &named) == 0 &&
           opened.st_ino == named.st_ino;
}

bool write_all(const Descriptor& file, std::string_view text) {
    while (!text.empty()) {
        const ssize_t count = TEMP_FAILURE_RETRY(write(file.get(), text.data(), text.size()));
        if (count < 0) {
            return false;
        }
        text.remove_prefix(count);
    }
    return true;
}

} // namespace

ReportFile::ReportFile(const fs::path& folder) : path_(folder / "report.jsonl") {
    fs::create_directories(folder);
    file_ = open_to_append(path_);
    if (file_.get() < 0) {
        fail_to_write(path_);
    }
    // A file that was replaced between opening and locking also shows that another run is at work.
    if (!try_to_lock(file_) || !is_still_at(file_, path_)) {
        throw Error(fmt::format("another run is drawing into {}: wait for it, or choose another output",
                                folder.string()));
    }
}

ReportEntries ReportFile::read() const {
    ReportEntries entries;
    std::ifstream file(path_);
    for (std::string line; std::getline(file, line);) {
        Json entry = Json::parse(line, nullptr, false);
        if (entry.is_object() && entry.contains("model")) {
            const std::string model = dump(entry["model"]);
            entries[model] = std::move(entry);
        } else if (!file.eof() && line.find_first_not_of(" \t\r") != std::string::npos) {
            throw std::invalid_argument(fmt::format(
                "{} is not a report of Burnish's: move it, or choose another output", path_.string()));
        }
    }
    return entries;
}

void ReportFile::replace(const std::string& text) {
    Descriptor next;
    detail::replace_file(path_, [&](const fs::path& partial) {
        next = open_to_append(partial);
        return next.get() >= 0 && try_to_lock(next) && write_all(next, text);
    });
    file_ = std::move(next);
}

void ReportFile::append(const Json& entry) const {
    if (!write_all(file_, dump(entry) + '\n')) {
        fail_to_write(path_);
    }
}

void ReportFile::unlock() const { flock(file_.get(), LOCK_UN); }

} // namespace burnish
