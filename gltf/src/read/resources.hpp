#pragma once

#include "budget.hpp"
#include "read/blob.hpp"

#include <filesystem>
#include <map>
#include <optional>
#include <set>

namespace burnish::gltf {

/// A URI leads out of the model's folder. Like a limit, this is never just a warning.
class OutsideRootError : public LoadError {
public:
    using LoadError::LoadError;
};

bool is_data_uri(std::string_view uri);
bool is_on_network(std::string_view uri);

/// Resolves a model's URIs and confines them to the allowed folders. All of its external files are read
/// through this.
class Resources {
public:
    /// URIs start from `base`, and must end inside it or `root`. Without a base, only data URIs can be read.
    Resources(const std::optional<std::filesystem::path>& base,
              const std::optional<std::filesystem::path>& root, LoadBudget& budget);

    /// Throws `LoadError`, as reading the result may. A file that is named twice is read once.
    Blob open(std::string_view uri);

    /// Whether the URI leads to a file that may be read.
    bool holds(std::string_view uri);
    /// Returns where the URI leads, or throws `OutsideRootError`.
    std::filesystem::path require_allowed(std::string_view uri);
    /// Every URI that has been located, whether or not a file is there.
    const std::set<std::string>& get_located() const { return located_; }

    /// Where a URI leads, with no symbolic link or `..` left. It need not exist, or be allowed.
    std::filesystem::path locate(std::string_view text);

private:
    std::filesystem::path match_case(const std::filesystem::path& relative);
    bool is_allowed(const std::filesystem::path& path) const;
    Blob open_file(std::string_view uri);

    std::optional<std::filesystem::path> base_;
    std::vector<std::filesystem::path> allowed_;
    LoadBudget& budget_;
    std::map<std::filesystem::path, Blob> files_;
    std::set<std::string> located_;
    /// For each folder that was searched, its entries by their lower-case names.
    std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> listings_;
};

} // namespace burnish::gltf
