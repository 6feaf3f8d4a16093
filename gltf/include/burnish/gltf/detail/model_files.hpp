#pragma once

#include <burnish/gltf/load.hpp>

namespace burnish::detail {

struct LoadedModel {
    std::shared_ptr<Model> model;
    std::vector<std::string> uris; ///< Of every file that the load looked for, present or not.
};

/// As `load`.
LoadedModel load_with_uris(const std::filesystem::path& path, const LoadOptions& options);

/// The URIs of the files that a model names. Throws as `load` does. Formats other than glTF are parsed by
/// assimp, which a damaged file can crash.
std::vector<std::string> read_uris(const std::filesystem::path& model);

/// Where each of a model's URIs leads now. It does not open the model.
std::vector<std::filesystem::path> locate_uris(const std::filesystem::path& model,
                                               const std::vector<std::string>& uris);

/// What `Model::get_variants` would give, from the JSON alone. Throws as `load` does.
std::vector<std::string> read_variant_names(const std::filesystem::path& model, const Limits& limits);

/// Whether the suffix is that of a format other than glTF that `load` reads.
bool has_import_suffix(const std::filesystem::path& path);

} // namespace burnish::detail
