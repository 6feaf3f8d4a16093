#pragma once

#include <burnish/core/image.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace burnish::detail {

struct NamedArray {
    std::string name;
    std::vector<std::size_t> shape;
    Image values;
    bool is_boolean = false; ///< For bytes that are 0 or 1.
};

/// NumPy's compressed archive. The file appears whole or not at all.
void save_npz(const std::vector<NamedArray>& arrays, const std::filesystem::path& path);

} // namespace burnish::detail
