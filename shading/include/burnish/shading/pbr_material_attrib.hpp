/// How a material reaches a node.
#pragma once

#include <burnish/core/node.hpp>
#include <burnish/core/render_state.hpp>
#include <burnish/shading/pbr_material.hpp>

#include <memory>

namespace burnish {

/// The attribute is immutable and its material is not. Without one, a default `PbrMaterial` applies.
class PbrMaterialAttrib final : public RenderAttrib {
public:
    explicit PbrMaterialAttrib(std::shared_ptr<PbrMaterial> material);
    static std::shared_ptr<const PbrMaterialAttrib> create(std::shared_ptr<PbrMaterial> material) {
        return std::make_shared<PbrMaterialAttrib>(std::move(material));
    }

    const std::shared_ptr<PbrMaterial>& get_material() const { return material_; }
    bool hides(const RenderState& net_state, const MeshData& mesh) const override;
    std::string output() const override;

private:
    std::shared_ptr<PbrMaterial> material_;
};

/// `state` with the material, and with culling and transparency that follow it unless they are set already.
RenderState with_material(const RenderState& state, std::shared_ptr<PbrMaterial> material, int priority = 0);

/// Applies `with_material` to the node's state. Null takes the material away.
Node& set_material(Node& node, std::shared_ptr<PbrMaterial> material, int priority = 0);

/// The node's own material, or null.
std::shared_ptr<PbrMaterial> get_material(const Node& node);

/// Repaints the whole subtree until `Node::clear_override()`. An override further down still wins. With
/// `keep_shape`, each surface keeps its own alpha, cut-outs and sidedness, so ids and depth stay as they
/// were.
Node& override_material(Node& node, std::shared_ptr<PbrMaterial> material, bool keep_textures = false,
                        bool keep_shape = false);

} // namespace burnish
