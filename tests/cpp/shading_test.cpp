#include "near.hpp"

#include <burnish/shading/detail/mipmaps.hpp>
#include <burnish/shading/pbr_material_attrib.hpp>
#include <burnish/shading/pbr_shader_generator.hpp>

namespace burnish {
namespace {

GeneratedShader shader_for(const std::shared_ptr<PbrMaterial>& material) {
    return PbrShaderGenerator().generate(with_material({}, material), *Mesh::box());
}

TEST(PbrShaderGenerator, NoFactorReachesTheKeyOrTheSource) {
    const auto material = PbrMaterial::create();
    const GeneratedShader first = shader_for(material);
    for (const Factor& factor : PbrMaterial::factor_table()) {
        for (const float value : {0.0f, 0.3f, 1.0f}) {
            material->set_factor(factor.name, factor.clamp(glm::vec4(value)));
            const GeneratedShader shader = shader_for(material);
            EXPECT_EQ(shader.key, first.key) << factor.name;
            EXPECT_EQ(shader.source.fragment, first.source.fragment) << factor.name;
        }
    }
}

TEST(PbrShaderGenerator, EachStructureHasItsOwnSource) {
    std::set<std::string> sources;
    for (const AlphaMode mode : enumerators<AlphaMode>()) {
        for (const bool double_sided : {false, true}) {
            for (const ShadingModel model : enumerators<ShadingModel>()) {
                const auto material = PbrMaterial::create();
                material->set_alpha_mode(mode).set_double_sided(double_sided).set_shading_model(model);
                sources.insert(shader_for(material).source.fragment);
            }
        }
    }
    EXPECT_EQ(sources.size(), 12U);
}

TEST(PbrShaderGenerator, WhatIsNotUsedAddsNoCode) {
    const auto material = PbrMaterial::create();
    const std::string plain = shader_for(material).source.fragment;
    for (const char* unused :
         {"maps[", "lights_near", "shadow_maps", "sheen_lambda", "backdrop", "GLOSSINESS", "discard;"}) {
        EXPECT_THAT(plain, testing::Not(testing::HasSubstr(unused)));
    }
    material->set_shading_model(ShadingModel::UNLIT);
    EXPECT_THAT(plain, testing::HasSubstr("ggx_distribution"));
    EXPECT_THAT(shader_for(material).source.fragment, testing::Not(testing::HasSubstr("ggx_distribution")));
}

TEST(PbrMaterial, TheAttributeAloneLeavesCullingAndBlendingToTheNode) {
    const auto material = PbrMaterial::create();
    material->set_alpha_mode(AlphaMode::BLEND).set_double_sided(true);
    const Appearance alone = Appearance::of(RenderState().with_attrib(PbrMaterialAttrib::create(material)));
    const Appearance everyday = Appearance::of(with_material({}, material));
    EXPECT_EQ(std::pair(alone.cull, alone.transparency), std::pair(CullMode::BACK, TransparencyMode::NONE));
    EXPECT_EQ(std::pair(everyday.cull, everyday.transparency),
              std::pair(CullMode::NONE, TransparencyMode::ALPHA));
}

TEST(PbrMaterial, ShininessBecomesRoughness) {
    // Walter et al., 2007: alpha = sqrt(2 / (exponent + 2)).
    EXPECT_FLOAT_EQ(PbrMaterial::from_material({.shininess = 30})->get_roughness(), 0.5f);
}

std::vector<Image> levels_of(Size size, const std::vector<std::uint8_t>& texels, StageMode mode) {
    Image image(size, 4, PixelType::UINT8);
    std::ranges::copy(texels, image.values<std::uint8_t>().begin());
    const auto texture = Texture::create(image);
    return detail::make_levels(texture->get_image()->get_pixels(),
                               detail::TextureRole::of(*texture, mode, AlphaMode::OPAQUE));
}

TEST(Mipmaps, NormalsAreRenormalised) {
    // (0.6, 0, 0.8) and (-0.6, 0, 0.8).
    const std::vector<Image> levels =
        levels_of({2, 1}, {204, 128, 230, 255, 51, 128, 230, 255}, StageMode::NORMAL);
    EXPECT_NEAR(levels.back().at<std::uint8_t>(0, 0, 0), 127.5, 0.5);
    EXPECT_EQ(levels.back().at<std::uint8_t>(0, 0, 2), 255);
}

TEST(Mipmaps, AnOddSideLosesNoTexel) {
    const std::vector<Image> levels =
        levels_of({3, 1}, {0, 0, 0, 255, 0, 0, 0, 255, 255, 0, 0, 255}, StageMode::OCCLUSION);
    EXPECT_EQ(levels.back().at<std::uint8_t>(0, 0, 0), 85);
}

} // namespace
} // namespace burnish
