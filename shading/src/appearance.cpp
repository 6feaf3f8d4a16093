#include <burnish/shading/appearance.hpp>

#include <burnish/shading/detail/repaint_attrib.hpp>
#include <burnish/shading/pbr_material_attrib.hpp>

#include <algorithm>

namespace burnish {
namespace {

std::shared_ptr<const PbrMaterial> material_of(const RenderState& state) {
    static const std::shared_ptr<const PbrMaterial> fallback = PbrMaterial::create();
    const auto attrib = state.get_attrib<PbrMaterialAttrib>();
    return attrib ? attrib->get_material() : fallback;
}

bool reads(const PbrMaterial& material, StageMode mode) {
    if (material.get_shading_model() == ShadingModel::UNLIT) {
        return mode == StageMode::MODULATE;
    }
    switch (mode) {
    case StageMode::OCCLUSION_METALLIC_ROUGHNESS: return false;
    case StageMode::METALLIC_ROUGHNESS:
    case StageMode::SPECULAR:
    case StageMode::SPECULAR_COLOR: return !material.get_lobe(LobeKind::SPECULAR_GLOSSINESS);
    case StageMode::SPECULAR_GLOSSINESS: return material.get_lobe(LobeKind::SPECULAR_GLOSSINESS) != nullptr;
    case StageMode::CLEARCOAT:
    case StageMode::CLEARCOAT_ROUGHNESS:
    case StageMode::CLEARCOAT_NORMAL: return material.get_clearcoat() != nullptr;
    case StageMode::SHEEN_COLOR:
    case StageMode::SHEEN_ROUGHNESS: return material.get_sheen() != nullptr;
    case StageMode::TRANSMISSION: return material.get_transmission() != nullptr;
    case StageMode::THICKNESS: return material.get_volume() != nullptr;
    case StageMode::IRIDESCENCE:
    case StageMode::IRIDESCENCE_THICKNESS: return material.get_iridescence() != nullptr;
    case StageMode::ANISOTROPY: return material.get_anisotropy() != nullptr;
    case StageMode::DIFFUSE_TRANSMISSION:
    case StageMode::DIFFUSE_TRANSMISSION_COLOR: return material.get_diffuse_transmission() != nullptr;
    default: return true;
    }
}

std::vector<Map> maps_of(const RenderState& state, const PbrMaterial& material) {
    const auto textures = state.get_attrib<TextureAttrib>();
    if (!textures) {
        return {};
    }
    const auto matrices = state.get_attrib<TexMatrixAttrib>();
    std::vector<Map> maps;
    for (const StageMode mode : enumerators<StageMode>()) {
        const TextureBinding* binding = textures->find(mode);
        if (!binding && (mode == StageMode::METALLIC_ROUGHNESS || mode == StageMode::OCCLUSION)) {
            binding = textures->find(StageMode::OCCLUSION_METALLIC_ROUGHNESS);
        }
        if (binding && reads(material, mode)) {
            maps.push_back(
                {.stage = {mode, binding->stage.texcoord},
                 .texture = binding->texture,
                 .uv_matrix = matrices ? matrices->get_matrix(binding->stage.mode) : std::nullopt});
        }
    }
    return maps;
}

void read_materials_and_maps(const RenderState& state, Appearance& result) {
    result.material = material_of(state);
    const auto repaint = state.get_attrib<detail::RepaintAttrib>();
    if (repaint && repaint->material) {
        result.shape_material = std::exchange(result.material, repaint->material);
    }
    result.maps = maps_of(state, *result.material);
    if (result.shape_material && !repaint->keeps_textures) {
        const bool has_alpha = result.shape_material->get_alpha_mode() != AlphaMode::OPAQUE;
        std::erase_if(result.maps,
                      [&](const Map& map) { return !has_alpha || map.stage.mode != StageMode::MODULATE; });
        result.reads_only_map_alpha = !result.maps.empty();
    }
}

void read_programs(const RenderState& state, Appearance& result) {
    if (const auto attrib = state.get_attrib<TexGenAttrib>()) {
        result.tex_gen = attrib->get_settings();
    }
    if (const auto attrib = state.get_attrib<TessellationAttrib>();
        attrib && attrib->get_settings().level > 1) {
        result.tessellation = attrib->get_settings();
    }
    if (const auto attrib = state.get_attrib<RenderModeAttrib>()) {
        result.render_mode = attrib->get_settings();
    }
    if (const auto attrib = state.get_attrib<ShellAttrib>()) {
        result.shell = attrib->get_state();
    }
    if (const auto attrib = state.get_attrib<ShaderAttrib>()) {
        result.effects.push_back({attrib->get_effect()});
        result.has_own_shader = true;
    }
    if (const auto attrib = state.get_attrib<EffectAttrib>()) {
        std::ranges::copy_if(
            attrib->get_effects(), std::back_inserter(result.effects),
            [](const AppliedEffect& applied) { return applied.effect->code()->has_hooks(); });
    }
}

/// An upper bound, before the colour scale.
float max_base_alpha(const Appearance& appearance, const MeshData& mesh) {
    float alpha = mesh.colors ? 0 : 1;
    for (const glm::vec4& color : mesh.colors) {
        alpha = std::max(alpha, color.a);
    }
    for (const Map& map : appearance.maps) {
        alpha *= map.stage.mode == StageMode::MODULATE ? map.texture->get_image()->get_max_alpha() : 1;
    }
    return alpha * appearance.shape().get_base_color().a;
}

} // namespace

bool Appearance::may_draw(const MeshData& mesh) const {
    if (!effects.empty() || shell || render_mode.edges) { // A hook may set any alpha.
        return true;
    }
    const bool fades = transparency != TransparencyMode::NONE;
    if (depth_test == DepthTest::NEVER || (fades && color_scale.a == 0)) {
        return false;
    }
    switch (shape().get_alpha_mode()) {
    case AlphaMode::MASK: return max_base_alpha(*this, mesh) >= shape().get_alpha_cutoff();
    case AlphaMode::BLEND: return !fades || max_base_alpha(*this, mesh) > 0;
    default: return true;
    }
}

detail::EffectStack Appearance::effect_stack() const {
    detail::EffectStack stack(effects.size());
    std::ranges::transform(effects, stack.begin(),
                           [](const AppliedEffect& applied) { return applied.effect->code(); });
    return stack;
}

Appearance Appearance::of(const RenderState& net_state) {
    Appearance result;
    read_materials_and_maps(net_state, result);
    read_programs(net_state, result);
    if (const auto attrib = net_state.get_attrib<ColorScaleAttrib>()) {
        result.color_scale = attrib->get_color();
    }

    if (const auto attrib = net_state.get_attrib<CullFaceAttrib>()) {
        result.cull = attrib->get_mode();
    }
    if (result.cull == CullMode::AUTO) {
        result.cull = result.shape().get_double_sided() ? CullMode::NONE : CullMode::BACK;
    }

    if (const auto attrib = net_state.get_attrib<TransparencyAttrib>()) {
        result.transparency = attrib->get_mode();
    }
    if (result.transparency == TransparencyMode::AUTO) {
        const bool blends = result.shape().get_alpha_mode() == AlphaMode::BLEND || result.color_scale.a < 1;
        result.transparency = blends ? TransparencyMode::ALPHA : TransparencyMode::NONE;
    }

    result.writes_depth = !is_blended(result.transparency);
    if (const auto attrib = net_state.get_attrib<DepthTestAttrib>()) {
        result.depth_test = attrib->get_comparison();
        result.writes_depth = attrib->get_write();
    }
    return result;
}

Appearance Appearance::of_edges() const {
    static const std::shared_ptr<const PbrMaterial> unlit = [] {
        std::shared_ptr<PbrMaterial> white = PbrMaterial::create();
        white->set_shading_model(ShadingModel::UNLIT);
        return white;
    }();
    Appearance edges;
    edges.material = unlit;
    edges.color_scale = render_mode.edge_color;
    edges.transparency = edges.color_scale.a < 1 ? TransparencyMode::ALPHA : TransparencyMode::NONE;
    edges.writes_depth = !is_blended(edges.transparency);
    edges.depth_test = depth_test;
    edges.effects.assign(effects.begin() + (has_own_shader ? 1 : 0), effects.end());
    edges.render_mode = render_mode;
    edges.is_edges = true;
    return edges;
}

bool holds_color(StageMode mode) {
    return mode == StageMode::MODULATE || mode == StageMode::EMISSION || mode == StageMode::SPECULAR_COLOR ||
           mode == StageMode::SPECULAR_GLOSSINESS || mode == StageMode::SHEEN_COLOR ||
           mode == StageMode::DIFFUSE_TRANSMISSION_COLOR;
}

std::optional<std::size_t> find_uv_set(const MeshData& mesh, const TextureStage& stage) {
    const auto* name = std::get_if<std::string>(&stage.texcoord);
    const auto index =
        static_cast<std::size_t>(name ? std::ranges::find(mesh.uvs, *name, &UvSet::name) - mesh.uvs.begin()
                                      : std::get<int>(stage.texcoord));
    return index < mesh.uvs.size() ? std::optional(index) : std::nullopt;
}

} // namespace burnish
