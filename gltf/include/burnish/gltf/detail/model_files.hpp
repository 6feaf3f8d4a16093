#pragma once

#include <burnish/gltf/load.hpp>

namespace burnish::detail {

/// What `Model::get_variants` would give, from the JSON alone. Throws as `load` does.
std::vector<std::string> read_variant_names(const std::filesystem::path& model, const Limits& limits);

/// Whether the suffix is that of a format other than glTF that `load` reads.
bool has_import_suffix(const std::filesystem::path& path);

} // namespace burnish::detail
