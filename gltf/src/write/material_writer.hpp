#pragma once

#include "write/texture_writer.hpp"

#include <burnish/shading/appearance.hpp>

namespace burnish::gltf {

/// A glTF material is a `PbrMaterial` together with a node's maps, tint, culling and blending, so one
/// `PbrMaterial` may become several glTF materials.
class MaterialWriter {
public:
    explicit MaterialWriter(GltfWriter& writer) : writer_(writer), textures_(writer) {}

    struct Written {
        Index index = 0;
        std::size_t uv_sets = 0; ///< How many the primitive must have.
        /// Set if the primitive must have tangents: the UV set that they follow.
        std::optional<std::size_t> tangent_uv_set{};
    };

    /// The node must have a mesh.
    Written write(const Appearance& appearance, const Node& node);
    std::vector<Index> written_for(const PbrMaterial& material) const;

private:
    std::shared_ptr<PbrMaterial> fold_state(const Appearance& appearance, const Node& node);
    Json write_map(const Map& map, std::size_t uv_set, const Node& node);

    GltfWriter& writer_;
    TextureWriter textures_;
    std::map<const PbrMaterial*, std::map<Json, Index>> written_;
};

/// Whether the factor may be written in this material: a map's factor needs that map.
bool has_place_for(const Json& material, const FactorField& field);

} // namespace burnish::gltf
