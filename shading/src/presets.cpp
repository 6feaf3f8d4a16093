#include <burnish/core/attribs.hpp>
#include <burnish/core/surface_attribs.hpp>
#include <burnish/shading/effect_attrib.hpp>
#include <burnish/shading/pbr_material_attrib.hpp>
#include <burnish/shading/presets.hpp>

namespace burnish::presets {
namespace {

std::shared_ptr<PbrMaterial> colored(const char* name, const glm::vec4& color) {
    std::shared_ptr<PbrMaterial> material = PbrMaterial::create(name);
    material->set_base_color(color).set_alpha_mode(color.a < 1 ? AlphaMode::BLEND : AlphaMode::OPAQUE);
    return material;
}

RenderState state_of(const PbrMaterial& material) { return with_material({}, material.clone()); }

RenderState veil(const char* name, const glm::vec4& color) {
    return state_of(colored(name, color)
                        ->set_shading_model(ShadingModel::UNLIT)
                        .set_alpha_mode(AlphaMode::BLEND)
                        .set_double_sided(true));
}

constexpr glm::vec4 black{0, 0, 0, 1};

} // namespace

RenderState pbr(const glm::vec4& color, float metallic, float roughness) {
    return state_of(colored("pbr", color)->set_metallic(metallic).set_roughness(roughness));
}

RenderState flat(const glm::vec4& color) {
    return state_of(colored("flat", color)->set_shading_model(ShadingModel::UNLIT));
}

RenderState emissive(const glm::vec3& color, float nits) {
    return state_of(colored("emissive", black)->set_specular_factor(0).set_emission_luminance(color, nits));
}

RenderState textured(std::shared_ptr<Texture> texture, float roughness) {
    return state_of(PbrMaterial::create("textured")->set_roughness(roughness))
        .with_attrib(TextureAttrib::create({{StageMode::MODULATE, std::move(texture)}}));
}

RenderState screen(std::shared_ptr<Texture> texture, float nits) {
    return state_of(colored("screen", black)
                        ->set_roughness(0.1f)
                        .set_emissive(glm::vec3(1))
                        .set_emissive_strength(nits))
        .with_attrib(TextureAttrib::create({{StageMode::EMISSION, std::move(texture)}}));
}

RenderState overlay(const glm::vec4& color) {
    return veil("overlay", color).with_attrib(DepthTestAttrib::create(DepthTest::ALWAYS, false));
}

RenderState thin_glass(const glm::vec3& tint, float roughness) {
    const std::shared_ptr<Transmission> lobe = Transmission::create();
    lobe->set_factor(1);
    return state_of(colored("thin glass", {tint, 1})
                        ->set_roughness(roughness)
                        .set_double_sided(true)
                        .set_transmission(lobe));
}

RenderState highlight(const glm::vec4& color, float fill) {
    const std::shared_ptr<Effect> effect = effects::create("highlight");
    effect->set_param("fill", fill);
    return RenderState().with_attrib(ShellAttrib::create(with_effect(veil("highlight", color), effect)));
}

} // namespace burnish::presets
