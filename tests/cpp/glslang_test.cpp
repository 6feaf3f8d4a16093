// Mesa accepts GLSL that other drivers refuse, so every kind of generated program goes to Khronos's
// reference compiler.
#include <burnish/burnish.hpp>
#include <burnish/shading/detail/deferred_shaders.hpp>
#include <burnish/shading/detail/screen_shaders.hpp>
#include <burnish/shading/detail/trace_shaders.hpp>

#include <gmock/gmock.h>

#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>

namespace burnish {
namespace {

PassKey aov_pass(const std::vector<Output>& outputs) {
    PassKey pass{.kind = PassKind::LABELS};
    for (const Output output : outputs) {
        pass.labels.at(index_of(output)) = true;
    }
    return pass;
}

std::vector<Output> every_aov() {
    std::vector<Output> outputs;
    std::ranges::copy_if(enumerators<Output>(), std::back_inserter(outputs),
                         [](Output output) { return is_label(output) && !is_flow(output); });
    return outputs;
}

constexpr PassKey every_light{
    .directional_lights = true, .point_lights = true, .spot_lights = true, .shadows = true};

constexpr detail::TraceFeatures every_feature{true, true, true, true, true};
constexpr detail::TraceFeatures deferred_features{
    .directional_lights = true, .stacked = true, .anti_aliased = true, .keeps_shadows = true};

/// A triangle with every array that a mesh can have.
MeshData full_triangle() {
    const SharedArray<glm::vec3> vectors{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const std::vector ones(3, glm::vec4(1));
    const UvSet uvs{std::vector(3, glm::vec2(0))};
    const JointSet joints{std::vector(3, glm::u16vec4(0)), ones};
    return {.positions = vectors,
            .normals = vectors,
            .uvs = {uvs, uvs},
            .colors = ones,
            .tangents = ones,
            .joint_sets = {joints, joints},
            .morph_targets = {{vectors, vectors, vectors}}};
}

std::shared_ptr<Texture> one_texel() {
    Image image(1, 4, PixelType::UINT8);
    std::ranges::fill(image.bytes(), std::byte{128});
    return Texture::create(image);
}

RenderState with_every_map(const RenderState& state) {
    const auto node = Node::create();
    node->set_state(state).set_uv_transform(StageMode::MODULATE, {.rotation = 10});
    for (const StageMode mode : enumerators<StageMode>()) {
        node->set_texture({mode, static_cast<int>(index_of(mode) % 2)}, one_texel());
    }
    return node->get_state();
}

RenderState with_lobes(const std::vector<LobeKind>& kinds) {
    const auto material = PbrMaterial::create();
    for (const LobeKind kind : kinds) {
        material->set_lobe(kind, Lobe::create(kind));
    }
    return with_material({}, material);
}

/// Every map, and every lobe of the metallic-roughness workflow.
RenderState richest_state() {
    std::vector<LobeKind> kinds;
    std::ranges::remove_copy(enumerators<LobeKind>(), std::back_inserter(kinds),
                             LobeKind::SPECULAR_GLOSSINESS);
    return with_every_map(with_lobes(kinds));
}

class Glslang : public testing::Test {
protected:
    void SetUp() override { ASSERT_NE(mkdtemp(folder_.data()), nullptr); }
    void TearDown() override { std::filesystem::remove_all(folder_); }

    testing::AssertionResult accepts(const ShaderSource& source) const {
        return accepts_stages({{"a.vert", source.vertex},
                               {"a.tesc", source.control},
                               {"a.tese", source.evaluation},
                               {"a.geom", source.geometry},
                               {"a.frag", source.fragment}});
    }

    /// Compiles and links a program's stages, each of which has a file name and a text.
    testing::AssertionResult accepts_stages(const std::map<std::string, std::string>& stages) const {
        std::string command = "cd '" + folder_ + "' && glslangValidator -l";
        for (const auto& [name, text] : stages) {
            if (!text.empty()) {
                std::ofstream(folder_ + "/" + name) << text;
                command += " " + name;
            }
        }
        // NOLINTNEXTLINE(bugprone-command-processor): the test writes all of the command
        if (std::system((command + " >log 2>&1").c_str()) == 0) {
            return testing::AssertionSuccess();
        }
        std::ostringstream log;
        log << std::ifstream(folder_ + "/log").rdbuf();
        return testing::AssertionFailure() << log.str();
    }

    testing::AssertionResult accepts(const PassKey& pass, const RenderState& state,
                                     const MeshData& mesh = *Mesh::box()->get_data(),
                                     bool skinned = false) const {
        return accepts(PbrShaderGenerator(pass).generate(state, *Mesh::create(mesh), skinned).source);
    }

    testing::AssertionResult accepts(const detail::FragmentKey& key,
                                     const detail::EffectStack& effects = {}) const {
        return accepts_stages({{"a.comp", detail::make_fragment_source(simplified(key), effects)}});
    }

    void check_each_pass(std::string_view name, const RenderState& state,
                         const MeshData& mesh = *Mesh::box()->get_data(), bool skinned = false) const {
        EXPECT_TRUE(accepts(every_light, state, mesh, skinned)) << name << ", colour";
        EXPECT_TRUE(accepts(aov_pass(every_aov()), state, mesh, skinned)) << name << ", AOVs";
        EXPECT_TRUE(accepts({.kind = PassKind::SHADOW}, state, mesh, skinned)) << name << ", shadow";
        if (mesh.mode == PrimitiveMode::TRIANGLES) {
            const Appearance appearance = Appearance::of(state);
            check_tracing(name, PbrShaderGenerator::make_surface_key(appearance, mesh, skinned),
                          appearance.effect_stack());
        }
    }

    void check_tracing(std::string_view name, const SurfaceKey& surface,
                       const detail::EffectStack& effects = {}) const {
        using detail::HitStage;
        const bool deforms = surface.vertex.skinned || surface.vertex.morphed_arrays > 0;
        EXPECT_TRUE(accepts(detail::make_capture_source(surface, effects))) << name << ", capture";
        for (const auto& [stage, posed] : {std::pair(HitStage::PATH, deforms),
                                           {HitStage::PATH, true},
                                           {HitStage::SHADOW, true},
                                           {HitStage::QUERY, true}}) {
            const std::string source =
                detail::make_hit_source({surface, stage, posed, every_feature}, effects);
            EXPECT_TRUE(accepts_stages({{"a.comp", source}})) << name << ", " << to_string(stage);
        }
    }

private:
    std::string folder_ = testing::TempDir() + "burnish-glslang-XXXXXX";
};

TEST_F(Glslang, RefusesAFaultyHook) {
    const auto effect = Effect::create("faulty", {.surface = "s.roughness = undeclared;"});
    const testing::AssertionResult result = accepts({}, with_effect({}, effect));
    EXPECT_FALSE(result);
    EXPECT_THAT(result.message(), testing::HasSubstr("undeclared"));
}

TEST_F(Glslang, AcceptsEachKindOfLight) {
    EXPECT_TRUE(accepts({.environment = false}, richest_state()));
    for (const LightKind kind : enumerators<LightKind>()) {
        for (const bool shadows : {false, true}) {
            const PassKey pass{.environment = shadows,
                               .directional_lights = kind == LightKind::DIRECTIONAL,
                               .point_lights = kind == LightKind::POINT,
                               .spot_lights = kind == LightKind::SPOT,
                               .shadows = shadows};
            EXPECT_TRUE(accepts(pass, richest_state())) << to_string(kind) << ", shadows " << shadows;
        }
    }
}

TEST_F(Glslang, AcceptsEachToneMapping) {
    for (const ToneMapping mapping : enumerators<ToneMapping>()) {
        EXPECT_TRUE(accepts({.tone_mapping = mapping}, {})) << to_string(mapping);
    }
}

TEST_F(Glslang, AcceptsEachAov) {
    for (const Output output : every_aov()) {
        EXPECT_TRUE(accepts(aov_pass({output}), richest_state())) << to_string(output);
    }
}

TEST_F(Glslang, AcceptsSeveralViews) {
    for (PassKey pass : {every_light, aov_pass(every_aov())}) {
        pass.multi_view = true;
        EXPECT_TRUE(accepts(pass, richest_state()));
        EXPECT_TRUE(accepts(pass, RenderState().with_attrib(TessellationAttrib::create())));
    }
}

TEST_F(Glslang, AcceptsThePathTracersKernels) {
    for (const detail::Kernel kernel : enumerators<detail::Kernel>()) {
        for (const detail::TraceFeatures& features :
             {every_feature, deferred_features, detail::TraceFeatures(), {.lens = true, .photo = true}}) {
            EXPECT_TRUE(accepts_stages({{"a.comp", detail::make_kernel_source({kernel, features})}}))
                << to_string(kernel);
        }
    }
}

TEST_F(Glslang, AcceptsEachStageOfDeferredShading) {
    using enum detail::SampleLayout;
    const SurfaceKey surface =
        PbrShaderGenerator::make_surface_key(Appearance::of(richest_state()), full_triangle(), true);
    for (const detail::FragmentStage stage : enumerators<detail::FragmentStage>()) {
        for (const detail::SampleLayout layout : {ONE, TWO_BY_TWO, MULTISAMPLED}) {
            for (const bool traces_shadows : {false, true}) {
                PassKey pass = every_light;
                pass.multi_view = pass.stacked = traces_shadows;
                EXPECT_TRUE(accepts({{surface, pass}, stage, layout, true, traces_shadows}))
                    << to_string(stage);
            }
        }
    }
}

TEST_F(Glslang, AcceptsEachAovOfAFragment) {
    const SurfaceKey surface = PbrShaderGenerator::make_surface_key(Appearance::of(richest_state()),
                                                                    *Mesh::box()->get_data(), false);
    for (const Output output : every_aov()) {
        EXPECT_TRUE(accepts(detail::FragmentKey{{surface, aov_pass({output})}})) << to_string(output);
    }
}

TEST_F(Glslang, AcceptsHooksOnFragments) {
    for (const char* name : {"fog", "rim", "dissolve", "cel"}) {
        const Appearance appearance = Appearance::of(with_effect({}, effects::create(name)));
        const SurfaceKey surface =
            PbrShaderGenerator::make_surface_key(appearance, *Mesh::box()->get_data(), false);
        EXPECT_TRUE(accepts(detail::FragmentKey{{surface, every_light}}, appearance.effect_stack())) << name;
    }
}

TEST_F(Glslang, AcceptsAFinishHookOnHitsWithAnyLights) {
    const Appearance appearance = Appearance::of(with_effect({}, effects::create("fog")));
    const SurfaceKey surface =
        PbrShaderGenerator::make_surface_key(appearance, *Mesh::box()->get_data(), false);
    for (const detail::HitStage stage : {detail::HitStage::PATH, detail::HitStage::FINISH}) {
        for (const detail::TraceFeatures& features : {every_feature, detail::TraceFeatures()}) {
            const detail::HitKey key{surface, stage, false, features};
            EXPECT_TRUE(
                accepts_stages({{"a.comp", detail::make_hit_source(key, appearance.effect_stack())}}));
        }
    }
}

TEST_F(Glslang, AcceptsEachKindOfTransparency) {
    const auto masked = PbrMaterial::create();
    masked->set_alpha_mode(AlphaMode::MASK).set_double_sided(true);
    check_each_pass("mask", with_every_map(with_material({}, masked)));
    check_each_pass("unlit and blended", with_every_map(presets::flat(glm::vec4(0.5f))));
    for (const TransparencyMode mode :
         {TransparencyMode::ALPHA, TransparencyMode::ADDITIVE, TransparencyMode::DITHER}) {
        check_each_pass(to_string(mode), RenderState().with_attrib(TransparencyAttrib::create(mode)));
    }
}

TEST_F(Glslang, AcceptsLayersAndMasksWithAnyNumberOfSamples) {
    const auto masked = PbrMaterial::create();
    masked->set_alpha_mode(AlphaMode::MASK);
    const RenderState cut_out = with_every_map(with_material({}, masked));
    for (const bool multisampled : {false, true}) {
        PassKey color = every_light;
        color.multisampled = multisampled;
        const PassKey layers{.kind = PassKind::LAYERS, .multisampled = multisampled};
        EXPECT_TRUE(accepts(color, cut_out));
        EXPECT_TRUE(accepts(color, with_effect(cut_out, effects::create("dissolve"))));
        EXPECT_TRUE(accepts(color, richest_state()));
        EXPECT_TRUE(accepts(layers, richest_state()));
        EXPECT_TRUE(accepts(layers, with_every_map(presets::flat(glm::vec4(0.5f)))));
    }
}

TEST_F(Glslang, AcceptsAmbientOcclusion) {
    PassKey pass = every_light;
    pass.ambient_occlusion = true;
    EXPECT_TRUE(accepts(pass, richest_state()));
    const SurfaceKey surface =
        PbrShaderGenerator::make_surface_key(Appearance::of({}), *Mesh::box()->get_data(), false);
    EXPECT_TRUE(accepts(detail::FragmentKey{{surface, pass}}));
    for (const detail::ScreenPass screen :
         {detail::ScreenPass::OCCLUSION, detail::ScreenPass::BLUR_OCCLUSION}) {
        EXPECT_TRUE(accepts(detail::make_screen_source({.pass = screen})));
    }
}

TEST_F(Glslang, AcceptsALensAndAPhotograph) {
    using detail::ScreenPass;
    PassKey color = every_light;
    PassKey aovs = aov_pass({Output::DISTANCE, Output::CAMERA_NORMAL});
    color.lens = color.ambient_occlusion = aovs.lens = true;
    for (const RenderState& state : {richest_state(), with_every_map(presets::flat(glm::vec4(0.5f)))}) {
        const SurfaceKey surface =
            PbrShaderGenerator::make_surface_key(Appearance::of(state), *Mesh::box()->get_data(), false);
        for (const detail::FragmentStage stage : enumerators<detail::FragmentStage>()) {
            EXPECT_TRUE(
                accepts({{surface, color}, stage, detail::SampleLayout::TWO_BY_TWO, false, true, true}))
                << to_string(stage);
        }
        EXPECT_TRUE(accepts(detail::FragmentKey{{surface, aovs}}));
    }
    for (const ScreenPass pass : {ScreenPass::OCCLUSION, ScreenPass::RESOLVE, ScreenPass::SCENE_COLOR}) {
        EXPECT_TRUE(
            accepts(detail::make_screen_source({.pass = pass, .linear = true, .lens = true, .photo = true})));
    }
}

TEST_F(Glslang, AcceptsAnOverrideThatKeepsTheShape) {
    const auto masked = PbrMaterial::create();
    masked->set_alpha_mode(AlphaMode::MASK);
    const auto node = Node::create();
    node->set_state(with_every_map(with_material({}, masked)));
    check_each_pass("keep_shape",
                    override_material(*node, PbrMaterial::create(), false, true).get_net_state());
}

TEST_F(Glslang, AcceptsAShadowCatcher) {
    SurfaceKey surface =
        PbrShaderGenerator::make_surface_key(Appearance::of({}), *Mesh::plane()->get_data(), false);
    surface.catches_shadow = true;
    surface.transparency = TransparencyMode::ALPHA;
    EXPECT_TRUE(accepts(PbrShaderGenerator::make_source(PbrShaderGenerator(every_light).make_key(surface))));
    check_tracing("catcher", surface);
}

TEST_F(Glslang, AcceptsEachLobe) {
    for (const LobeKind kind : enumerators<LobeKind>()) {
        EXPECT_TRUE(accepts(every_light, with_lobes({kind}))) << to_string(kind);
        check_each_pass(to_string(kind), with_every_map(with_lobes({kind})));
    }
}

TEST_F(Glslang, AcceptsEachKindOfMesh) {
    MeshData mesh = full_triangle();
    check_each_pass("skin and morphs", richest_state(), mesh, true);
    check_each_pass("morphs", richest_state(), mesh);
    mesh.morph_targets.clear();
    check_each_pass("skin", richest_state(), mesh, true);
    check_each_pass("positions alone", richest_state(), {.positions = mesh.positions});
    check_each_pass("points", richest_state(), {.positions = mesh.positions, .mode = PrimitiveMode::POINTS});
    mesh.mode = PrimitiveMode::LINE_STRIP;
    check_each_pass("lit lines", richest_state(), mesh);
}

TEST_F(Glslang, AcceptsWidePointsLinesAndEdges) {
    const RenderState state = with_effect(richest_state(), effects::create("wind"))
                                  .with_attrib(RenderModeAttrib::create({3, 3, 0}));
    const Appearance appearance = Appearance::of(state);
    for (PassKey pass : {every_light, aov_pass(every_aov())}) {
        pass.multi_view = pass.stacked = pass.multisampled = true;
        for (const PrimitiveMode mode :
             {PrimitiveMode::POINTS, PrimitiveMode::LINE_STRIP, PrimitiveMode::TRIANGLES}) {
            MeshData mesh = full_triangle();
            mesh.mode = mode;
            const SurfaceKey key = PbrShaderGenerator::make_surface_key(
                mesh.has_faces() ? appearance.of_edges() : appearance, mesh, true);
            const ShaderSource source = PbrShaderGenerator::make_source(
                PbrShaderGenerator(pass).make_key(key), appearance.effect_stack());
            EXPECT_FALSE(source.geometry.empty());
            EXPECT_TRUE(accepts(source)) << to_string(mode);
        }
    }
}

TEST_F(Glslang, AcceptsTessellation) {
    const auto tessellation = TessellationAttrib::create();
    check_each_pass("plain", RenderState().with_attrib(tessellation),
                    {.positions = full_triangle().positions});
    check_each_pass("skinned and displaced",
                    with_effect(richest_state().with_attrib(tessellation), effects::create("displacement")),
                    full_triangle(), true);
}

TEST_F(Glslang, AcceptsEachTexGenMode) {
    for (const TexGenMode mode : enumerators<TexGenMode>()) {
        check_each_pass(to_string(mode), richest_state().with_attrib(TexGenAttrib::create({.mode = mode})));
    }
}

TEST_F(Glslang, AcceptsEachBuiltInEffect) {
    ASSERT_FALSE(effects::names().empty());
    RenderState stacked = richest_state(); // With more textures than there are samplers, so some are packed.
    for (const std::string& name : effects::names()) {
        check_each_pass(name, with_effect({}, effects::create(name)));
        stacked = with_effect(stacked, effects::create(name));
    }
    check_each_pass("all of them", stacked);
}

TEST_F(Glslang, AcceptsALayer) {
    const auto top = layer(with_every_map(with_lobes({LobeKind::CLEARCOAT})), expr::texture(one_texel()));
    check_each_pass("layer", with_effect({}, top));
}

TEST_F(Glslang, AcceptsAWholeShader) {
    const auto shader = ShaderAttrib::create(
        R"(in vec3 position;
           in vec2 uv;
           out vec2 place;
           uniform mat4 model_matrix, view_projection_matrix;
           void main() { place = uv; gl_Position = view_projection_matrix * model_matrix * vec4(position, 1); })",
        R"(in vec2 place;
           out vec4 color;
           uniform sampler2D map;
           uniform float time;
           void main() { color = texture(map, place + time); })");
    check_each_pass("whole shader", RenderState().with_attrib(shader));
}

} // namespace
} // namespace burnish
