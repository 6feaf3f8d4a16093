#pragma once

#include <filesystem>
#include <vector>

namespace burnish {

/// Everything below a folder that is not a folder itself, sorted. Links to folders are followed. A folder
/// that several paths lead to is listed once, under the path with the fewest links, and a link to a folder
/// above itself or above `root` is left out.
std::vector<std::filesystem::path> files_below(const std::filesystem::path& root);

/// By its name alone, and in any format that can be loaded.
bool is_model_file(const std::filesystem::path& path);

/// By their names alone. A folder lies within itself.
bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder);

} // namespace burnish
