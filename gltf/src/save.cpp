#include <burnish/gltf/save.hpp>

#include "write/write.hpp"

#include <burnish/core/detail/files.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace burnish {
namespace {

gltf::Json asset_of(const gltf::Outline& outline) {
    gltf::Json asset{{"version", "2.0"}, {"generator", "Burnish"}};
    std::set<std::string> notices;
    for (const gltf::Contents* model : outline.models) {
        notices.insert(model->asset.copyright);
    }
    notices.erase("");
    if (!notices.empty()) {
        asset["copyright"] = fmt::format("{}", fmt::join(notices, "; "));
    }
    return asset;
}

} // namespace

std::vector<std::string> save(const Node& node, const std::filesystem::path& path) {
    const std::string suffix = detail::lower_case_suffix(path);
    if (suffix != ".glb" && suffix != ".gltf") {
        throw std::invalid_argument(fmt::format("{}: a model is saved as .glb or .gltf", path.string()));
    }
    const gltf::Outline outline(node);
    gltf::Draft draft;
    gltf::MaterialWriter materials(draft);
    draft.at("/asset") = asset_of(outline);
    write_nodes(node, outline, draft);
    write_meshes(outline, materials, draft);
    write_animations(outline, materials, draft);
    if (suffix == ".glb") {
        detail::write_file(path, draft.finish_glb());
    } else {
        const std::string text = draft.finish_gltf();
        detail::write_file(path, std::as_bytes(std::span(text)));
    }
    return draft.get_warnings();
}

} // namespace burnish
