#include <burnish/gltf/save.hpp>

#include "write/write.hpp"

#include <burnish/core/detail/files.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace burnish {
namespace {

gltf::Json asset_of(const gltf::ExportList& export_list) {
    gltf::Json asset{{"version", "2.0"}, {"generator", "Burnish"}};
    std::set<std::string> notices;
    for (const gltf::Contents* model : export_list.models) {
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
    const gltf::ExportList export_list(node);
    gltf::GltfWriter writer;
    gltf::MaterialWriter materials(writer);
    writer.at("/asset") = asset_of(export_list);
    write_nodes(node, export_list, writer);
    write_meshes(export_list, materials, writer);
    write_animations(export_list, materials, writer);
    if (suffix == ".glb") {
        detail::write_file(path, writer.finish_glb());
    } else {
        const std::string text = writer.finish_gltf();
        detail::write_file(path, std::as_bytes(std::span(text)));
    }
    return writer.get_warnings();
}

} // namespace burnish
