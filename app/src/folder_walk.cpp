#include "folder_walk.hpp"

#include <burnish/core/detail/files.hpp>
#include <burnish/gltf/detail/model_files.hpp>

#include <algorithm>
#include <set>
#include <utility>

namespace burnish {
namespace {

namespace fs = std::filesystem;

struct FolderWalk {
    std::vector<fs::path> files;
    std::set<fs::path> visited; ///< Canonical paths.
    std::set<fs::path> links;   ///< To folders, and not yet followed.

    void visit(const fs::path& folder, const fs::path& canonical) {
        if (!visited.insert(canonical).second) {
            return;
        }
        for (const fs::directory_entry& entry :
             fs::directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
            std::error_code broken_link;
            if (!entry.is_directory(broken_link)) {
                files.push_back(entry.path());
            } else if (entry.is_symlink()) {
                links.insert(entry.path());
            } else {
                visit(entry.path(), canonical / entry.path().filename());
            }
        }
    }
};

} // namespace

std::vector<fs::path> files_below(const fs::path& root) {
    const fs::path top = fs::canonical(root);
    FolderWalk walk;
    walk.visit(root, top);
    while (!walk.links.empty()) {
        for (const fs::path& link : std::exchange(walk.links, {})) {
            const fs::path target = fs::canonical(link);
            if (!lies_within(top, target) && !lies_within(fs::canonical(link.parent_path()), target)) {
                walk.visit(link, target);
            }
        }
    }
    std::ranges::sort(walk.files);
    return std::move(walk.files);
}

// macOS keeps a file's metadata beside it, under its name with "._" before it.
bool is_model_file(const fs::path& path) {
    const std::string suffix = detail::lower_case_suffix(path);
    return (suffix == ".glb" || suffix == ".gltf" || detail::has_import_suffix(path)) &&
           !path.filename().string().starts_with("._");
}

bool lies_within(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

} // namespace burnish
