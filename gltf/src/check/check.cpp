#include "check/check.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <set>

namespace burnish::gltf {
namespace {

void check_version(const Element& asset) {
    if (!asset) {
        throw LoadError("the file is not glTF: its JSON has no 'asset'");
    }
    const std::string version = asset["version"].text_or_empty();
    if (version.empty() ? asset["version"].integer() != 2 : version != "2" && !version.starts_with("2.")) {
        throw LoadError(
            fmt::format("it is glTF {}, and only 2.0 can be read",
                        version.empty() ? fmt::format("{}.0", asset["version"].integer()) : version));
    }
    if (const Element min_version = asset["minVersion"]; min_version && min_version.text() != "2.0") {
        throw LoadError(fmt::format("it needs glTF {}, and only 2.0 can be read", min_version.text()));
    }
}

std::vector<std::string> check_extensions(const Element& root) {
    std::set<std::string_view> names;
    for (const Element& required : root["extensionsRequired"].items()) {
        names.insert(required.text());
    }
    std::vector<std::string_view> missing;
    std::ranges::copy_if(names, std::back_inserter(missing), std::not_fn(supports_extension));
    if (!missing.empty()) {
        throw LoadError(fmt::format("it requires {}, which is not supported", fmt::join(missing, " and ")));
    }
    for (const Element& used : root["extensionsUsed"].items()) {
        if (names.insert(used.text()).second && !supports_extension(used.text())) {
            used.warn("is {}, which is not supported and is ignored", used.text());
        }
    }
    return {names.begin(), names.end()};
}

} // namespace

Document check(const Element& root, LoadBudget& budget) {
    check_version(root["asset"]);
    Document document;
    document.asset.generator = root["asset"]["generator"].text_or_empty();
    document.asset.copyright = root["asset"]["copyright"].text_or_empty();
    document.asset.extensions = check_extensions(root);
    check_storage(root, document);
    check_materials(root, document);
    check_meshes(root, document, budget);
    check_cameras_and_lights(root, document);
    check_nodes(root, document, budget);
    check_animations(root, document);
    return document;
}

} // namespace burnish::gltf
