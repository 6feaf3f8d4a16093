// Plans and batches, which are made without OpenGL.
#include "plan/batching.hpp"
#include "plan/frame_plan.hpp"

#include <gmock/gmock.h>

#include <set>

namespace burnish {
namespace {

using testing::ElementsAre;

class Plan : public testing::Test {
public:
    std::vector<std::string_view> passes(const std::vector<Output>& outputs,
                                         bool may_leave_samples = false) const {
        std::vector<std::string_view> names;
        for (const Pass& pass : plan_frame(batch, outputs, may_leave_samples).passes) {
            names.push_back(to_string(pass.type));
        }
        return names;
    }

    void add_sun() {
        scene.lights.push_back({{}, glm::mat4(1), true});
        scene.bounds = scene.caster_bounds = {glm::vec3(-1), glm::vec3(1)};
    }

    DrawGroup& add_group() {
        scene.is_deferrable = false;
        return scene.groups.emplace_back();
    }

    void add_glass() {
        add_group().key.lobes.at(index_of(LobeKind::TRANSMISSION)) = true;
        scene.reads_color = true;
    }

    void add_blended(TransparencyMode mode) {
        add_group().key.transparency = mode;
        scene.blends = true;
    }

    /// Bit i switches on the i-th thing that adds a pass.
    void switch_on(unsigned bits) {
        scene = {};
        if (bits & 1U) {
            add_blended(TransparencyMode::ALPHA);
        }
        if (bits & 2U) {
            add_glass();
        }
        if (bits & 4U) {
            scene.reads_depth = add_group().key.effects.needs.scene_position = true;
        }
        batch.occlusion_reach = bits & 256U ? std::optional(1.0f) : std::nullopt;
        batch.bloom = bits & 8U ? 0.5f : 0;
        batch.external_depth = bits & 16U;
        batch.shape.samples = bits & 32U ? 4 : 1;
        if (bits & 64U) {
            add_sun();
        }
    }

    FlatScene scene;
    ViewBatch batch{.scenes = {{&scene, nullptr}}, .views = {View()}, .shape = {.size = 64, .samples = 4}};
};

TEST_F(Plan, AnOpaqueSceneIsDrawnOnceAndResolved) {
    EXPECT_THAT(passes({Output::COLOR}), ElementsAre("cull", "lights", "clear", "opaque", "resolve"));
    batch.shape.samples = 1;
    EXPECT_THAT(passes({Output::COLOR}), ElementsAre("cull", "lights", "clear", "opaque"));
}

TEST_F(Plan, GlassReadsTheOpaqueSceneAfterItsShadows) {
    add_sun();
    add_glass();
    EXPECT_THAT(passes({Output::COLOR, Output::ID}),
                ElementsAre("cull", "lights", "shadows", "clear", "opaque", "scene_color", "peel",
                            "transparent", "resolve", "aovs"));
}

TEST_F(Plan, AdditiveSurfacesNeedNoOrder) {
    add_blended(TransparencyMode::ADDITIVE);
    EXPECT_THAT(passes({Output::COLOR}),
                ElementsAre("cull", "lights", "clear", "opaque", "transparent", "resolve"));
    add_blended(TransparencyMode::ALPHA);
    EXPECT_THAT(passes({Output::COLOR}), testing::IsSupersetOf({"solid_depth", "peel"}));
}

TEST_F(Plan, AovsAloneAreNotLitAndTakeEightToAPass) {
    add_sun();
    std::vector<Output> aovs;
    std::ranges::copy_if(enumerators<Output>(), std::back_inserter(aovs), is_label);
    aovs.resize(9);
    EXPECT_THAT(passes(aovs), ElementsAre("cull", "aovs", "aovs"));
    aovs.pop_back();
    EXPECT_THAT(passes(aovs), ElementsAre("cull", "aovs"));
}

TEST_F(Plan, TheBestQualityRasterisesOnlyWhatRaysCannotFind) {
    add_sun();
    batch.paths = PathSettings{};
    scene.is_traceable = true;
    EXPECT_THAT(passes({Output::COLOR}), testing::IsSupersetOf({"trace", "denoise", "composite"}));
    EXPECT_THAT(passes({Output::COLOR}),
                testing::Not(testing::Contains(testing::AnyOf("shadows", "opaque"))));
    scene.is_traceable = false;
    EXPECT_THAT(passes({Output::COLOR}), testing::IsSupersetOf({"shadows", "trace", "depth", "opaque"}));
}

TEST_F(Plan, RaysNeedNoDrawListAndNoShadowMaps) {
    add_sun();
    batch.method = {Visibility::RAYS, false, true};
    EXPECT_THAT(passes({Output::COLOR, Output::DEPTH}),
                ElementsAre("lights", "deferred", "resolve", "deferred_aovs"));
    batch.method.is_mixed = true;
    EXPECT_THAT(passes({Output::COLOR}), testing::IsSupersetOf({"shadows", "deferred", "depth", "opaque"}));
}

TEST_F(Plan, WithOneSampleTheAovsComeFromTheColoursOwnFragments) {
    batch.method = {Visibility::VISIBILITY_BUFFER, false, false};
    batch.shape.samples = 1;
    EXPECT_THAT(passes({Output::COLOR, Output::DEPTH, Output::ID}), ElementsAre("lights", "deferred"));
}

TEST_F(Plan, OnlySupersampledDisplayColourIsLeftToTheReadBack) {
    const std::array color{Output::COLOR};
    EXPECT_EQ(plan_frame(batch, color, true).color, resource_of(Output::COLOR));
    batch.shape.supersampled = true;
    EXPECT_EQ(plan_frame(batch, color, true).color, Resource::DISPLAY_SAMPLES);
    EXPECT_EQ(passes({Output::COLOR}, true).back(), "opaque");
    scene.blends = true;
    EXPECT_EQ(passes({Output::COLOR}, true).back(), "resolve");
}

TEST_F(Plan, EveryInputAndEveryOutputIsWrittenFirst) {
    for (unsigned bits = 0; bits < 512; ++bits) {
        switch_on(bits);
        const std::vector outputs{Output::COLOR, Output::DEPTH, bits & 128U ? Output::RADIANCE : Output::UV};
        std::set<Resource> written{Resource::EXTERNAL_DEPTH};
        for (const Pass& pass : plan_frame(batch, outputs).passes) {
            for (const Resource input : pass.inputs) {
                EXPECT_TRUE(written.contains(input) && !pass.writes(input)) << bits << to_string(pass.type);
            }
            written.insert(pass.outputs.begin(), pass.outputs.end());
        }
        for (const Output output : outputs) {
            EXPECT_TRUE(written.contains(resource_of(output))) << bits;
        }
    }
}

TEST_F(Plan, BatchesAreEvenAndHoldTheirShadowMapsWithinTheBudget) {
    const Surroundings surroundings{.shadows = {.map_size = 8192}}; // 256 MB for each sun.
    const Lens lens;
    const ViewRequest request{nullptr, &surroundings, &lens, glm::mat4(1)};
    add_sun();
    const std::vector<FlatScene> scenes(5, scene);
    const auto counts = [&](std::size_t view_count, std::size_t scene_count) {
        std::vector<ExtractedView> views(view_count);
        for (std::size_t i = 0; i < view_count; ++i) {
            views[i] = {&request, &scenes[i % scene_count], nullptr};
        }
        std::vector<int> result;
        std::ranges::transform(make_batches(views, 512, {}, make_profile({})), std::back_inserter(result),
                               &ViewBatch::view_count);
        return result;
    };
    EXPECT_THAT(counts(10, 1), ElementsAre(5, 5));
    EXPECT_THAT(counts(6, 2), ElementsAre(6));
    EXPECT_THAT(counts(5, 5), ElementsAre(2, 2, 1));
}

TEST(DeviceProfile, OnlyAnOldLlvmpipeIsTrustedPastItsStatedLimit) {
    const auto texels = [](bool is_llvmpipe, std::string_view version) {
        return make_profile({.is_llvmpipe = is_llvmpipe, .version = version}).min_buffer_texels;
    };
    EXPECT_GT(texels(true, "4.5 (Core Profile) Mesa 20.3.5"), 65536U);
    EXPECT_EQ(texels(true, "4.5 (Core Profile) Mesa 22.3.6"), 0U);
    EXPECT_EQ(texels(false, "4.6 (Core Profile) Mesa 20.3.5"), 0U);
}

} // namespace
} // namespace burnish
