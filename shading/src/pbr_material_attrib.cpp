#include <burnish/shading/pbr_material_attrib.hpp>

#include <burnish/core/attribs.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/shading/appearance.hpp>
#include <burnish/shading/detail/repaint_attrib.hpp>

#include <fmt/format.h>

#include <limits>

namespace burnish {

PbrMaterialAttrib::PbrMaterialAttrib(std::shared_ptr<PbrMaterial> material) : material_(std::move(material)) {
    detail::require(material_ != nullptr, "the material is missing");
}

bool PbrMaterialAttrib::hides(const RenderState& net_state, const MeshData& mesh) const {
    return !Appearance::of(net_state).may_draw(mesh);
}

std::string PbrMaterialAttrib::output() const {
    return fmt::format("PbrMaterialAttrib({})", material_->output());
}

RenderState with_material(const RenderState& state, std::shared_ptr<PbrMaterial> material, int priority) {
    static const auto auto_culling = CullFaceAttrib::create(CullMode::AUTO);
    static const auto auto_transparency = TransparencyAttrib::create(TransparencyMode::AUTO);
    RenderState result = state.with_attrib(PbrMaterialAttrib::create(std::move(material)), priority);
    if (!state.find(typeid(CullFaceAttrib))) {
        result = result.with_attrib(auto_culling);
    }
    if (!state.find(typeid(TransparencyAttrib))) {
        result = result.with_attrib(auto_transparency);
    }
    return result;
}

Node& set_material(Node& node, std::shared_ptr<PbrMaterial> material, int priority) {
    return material ? node.set_state(with_material(node.get_state(), std::move(material), priority))
                    : node.clear_attrib<PbrMaterialAttrib>();
}

std::shared_ptr<PbrMaterial> get_material(const Node& node) {
    const auto attrib = node.get_attrib<PbrMaterialAttrib>();
    return attrib ? attrib->get_material() : nullptr;
}

Node& override_material(Node& node, std::shared_ptr<PbrMaterial> material, bool keep_textures,
                        bool keep_shape) {
    constexpr int above_all = std::numeric_limits<int>::max();
    detail::require(material != nullptr, "the material is missing");
    const RenderState repaint = RenderState().with_attrib(
        std::make_shared<detail::RepaintAttrib>(keep_shape ? material : nullptr, keep_textures), above_all);
    if (keep_shape) {
        return node.set_override(repaint);
    }
    const RenderState state = with_material(repaint, std::move(material), above_all);
    return node.set_override(keep_textures ? state : state.with_attrib(TextureAttrib::off(), above_all));
}

} // namespace burnish
