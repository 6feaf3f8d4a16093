#pragma once

#include "import/source_material.hpp"
#include "read/resources.hpp"
#include "warnings.hpp"
#include "write/gltf_writer.hpp"

#include <burnish/core/image.hpp>

namespace burnish::gltf {

/// The URI of a file that a model names, or nothing if it is missing. These formats often hold the paths of
/// their author's machine, so ever shorter ends of the path are tried inside the model's folder.
std::optional<std::string> find_named_file(std::string name, const std::string& folder, Resources& resources);

/// Turns an imported model's maps into glTF images. What glTF packs into one image is packed here. A map that
/// is missing or broken is left out, with a warning.
class MapImporter {
public:
    MapImporter(const aiScene& scene, Resources& resources, LoadBudget& budget, Warnings& warnings,
                GltfWriter& writer)
        : scene_(scene), resources_(resources), budget_(budget), warnings_(warnings), writer_(writer) {}

    struct ColorImage {
        std::optional<Index> image;
        AlphaMode alpha_mode = AlphaMode::OPAQUE;
    };

    // Any map may be null.

    std::optional<Index> as_it_is(const SourceMap* map);
    ColorImage color(const SourceMap* color, const SourceMap* opacity, bool takes_own_alpha);
    std::optional<Index> normals_from_bump(const SourceMap* bump);
    std::optional<Index> metallic_roughness(const SourceMap* metallic, const SourceMap* roughness);

    bool exists(const SourceMap* map) { return map && file_of(*map).bytes.size() > 0; }

private:
    struct File {
        Blob bytes{};
        std::optional<std::string> uri{}; ///< Unset if it is embedded.
        std::optional<Index> image{};
        std::optional<Image> pixels{}; ///< RGBA bytes, once they were needed. Empty if it is broken.
    };

    File& file_of(const SourceMap& map);
    File open(const SourceMap& map);
    /// Empty if there is no such map.
    Image pixels_of(const SourceMap* map);
    Index embed(Bytes file);
    /// Adds the image that `make` gives, once for each recipe.
    Index add_made(const std::string& recipe, const std::function<Image()>& make);

    const aiScene& scene_;
    Resources& resources_;
    LoadBudget& budget_;
    Warnings& warnings_;
    GltfWriter& writer_;
    std::map<std::pair<std::string, std::string>, File> files_;
    std::map<std::string, Index> made_;
};

} // namespace burnish::gltf
