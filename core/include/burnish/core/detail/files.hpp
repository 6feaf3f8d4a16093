/// Reading and writing files. Failures are `std::filesystem::filesystem_error`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace burnish::detail {

/// Throws `LoadError` for a file that is larger than `max_bytes` or is a pipe or device.
std::size_t readable_size(const std::filesystem::path& path, std::uint64_t max_bytes);
std::vector<std::byte> read_part(const std::filesystem::path& path, std::size_t offset, std::size_t size);

inline std::vector<std::byte> read_file(const std::filesystem::path& path, std::uint64_t max_bytes) {
    return read_part(path, 0, readable_size(path, max_bytes));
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
