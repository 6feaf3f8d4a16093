/// Reading and writing files. Failures are `std::filesystem::filesystem_error`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace burnish::detail {

/// Reads parts of one file, even after another has replaced it.
class FileReader {
public:
    /// Throws `LoadError` for a file that is larger than `max_bytes` or is a pipe or device.
    FileReader(const std::filesystem::path& path, std::uint64_t max_bytes);

    std::size_t size() const { return size_; }
    /// One thread at a time.
    std::vector<std::byte> read(std::size_t offset, std::size_t size) const;

private:
    std::filesystem::path path_;
    std::shared_ptr<std::FILE> file_;
    std::size_t size_ = 0;
};

inline std::vector<std::byte> read_file(const std::filesystem::path& path, std::uint64_t max_bytes) {
    const FileReader file(path, max_bytes);
    return file.read(0, file.size());
}

/// The file appears whole or not at all, and an older one is untouched by a failure.
void write_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

/// As `write_file`, for a writer that takes a path. It returns whether it succeeded, and else leaves `errno`.
void replace_file(const std::filesystem::path& path,
                  const std::function<bool(const std::filesystem::path&)>& write);

/// Whether this is what `write_file` leaves behind when its process is killed.
bool is_partial_file(const std::filesystem::path& path);

/// Such as ".png" for "A.PNG".
std::string lower_case_suffix(const std::filesystem::path& path);

std::string lower_case(std::string text);

inline std::string_view as_text(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

} // namespace burnish::detail
