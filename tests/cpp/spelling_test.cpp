// The ways in which callers write sizes, colours and stage modes. Most faults here are compile errors.
#include <burnish/core/color.hpp>
#include <burnish/render/renderer.hpp>
#include <burnish/shading/pbr_material.hpp>

#include <gmock/gmock.h>

namespace burnish {
namespace {

template <class Options> class SizeSpelling : public testing::Test {};
using OptionsWithSize = testing::Types<RenderOptions, FrameOptions, AnnotationOptions>;
TYPED_TEST_SUITE(SizeSpelling, OptionsWithSize, );

/// -1 stands for no size.
std::pair<int, int> sides_of(const std::optional<Size>& size) {
    return size ? std::pair(size->width, size->height) : std::pair(-1, -1);
}

TYPED_TEST(SizeSpelling, Initialises) {
    const auto given = [](const TypeParam& options) { return sides_of(options.size); };
    const Size size(640, 480);
    const std::optional<Size> some = size;
    const std::optional<Size> none;
    const RenderOptions other{.size = size};
    EXPECT_THAT(
        (std::vector{given({.size = {640, 480}}), given({.size{640, 480}}), given({.size = {{640, 480}}}),
                     given({.size = Size(640, 480)}), given({.size = Size{640, 480}}), given({.size = size}),
                     given({.size = {size}}), given({.size = some}), given({.size = {some}}),
                     given({.size = other.size}), given({.size = std::make_optional<Size>(640, 480)}),
                     given({size}), given({some})}),
        testing::Each(std::pair(640, 480)));
    EXPECT_THAT((std::vector{given({.size = 512}), given({.size = {512}}), given({.size = 512U}),
                             given({.size = std::optional(512)}), given({512})}),
                testing::Each(std::pair(512, 512)));
    EXPECT_THAT(
        (std::vector{given({}), given({.size = {}}), given({.size = std::nullopt}), given({.size = none})}),
        testing::Each(std::pair(-1, -1)));
}

TYPED_TEST(SizeSpelling, Assigns) {
    TypeParam options;
    EXPECT_EQ(sides_of(options.size = {1, 2}), std::pair(1, 2));
    EXPECT_EQ(sides_of(options.size = {{3, 4}}), std::pair(3, 4));
    EXPECT_EQ(sides_of(options.size = std::nullopt), std::pair(-1, -1));
    EXPECT_EQ(sides_of(options.size = Size(5, 6)), std::pair(5, 6));
    EXPECT_EQ(sides_of(options.size = 7), std::pair(7, 7));
    EXPECT_EQ(sides_of(options.size = {}), std::pair(-1, -1));
    EXPECT_EQ(sides_of(options.size = std::optional<Size>(8)), std::pair(8, 8));
    EXPECT_EQ(options.size.emplace(9, 10), Size(9, 10));
    options.size.reset();
    EXPECT_FALSE(options.size.has_value());
}

TYPED_TEST(SizeSpelling, ReadsAsAnOptional) {
    TypeParam options{.size = Size(3, 4)};
    std::optional<Size> copy = options.size;
    const std::optional<Size>* address = &options.size;
    const auto [width, height] = *options.size;
    EXPECT_EQ(sides_of(copy), std::pair(width, height));
    EXPECT_EQ(options.size.value_or(1).width, 3);
    EXPECT_EQ(sides_of(options.size ? options.size : std::nullopt), std::pair(3, 4));
    EXPECT_EQ(sides_of(copy ? options.size : copy), std::pair(3, 4));
    EXPECT_EQ(sides_of(copy ? options.size : std::optional<Size>()), std::pair(3, 4));
    EXPECT_EQ(sides_of(copy ? options.size : Size(1)), std::pair(3, 4));
    EXPECT_EQ([]<class T>(const std::optional<T>& any) { return *any; }(options.size), Size(3, 4));

    [](std::optional<Size>& edited) { edited = 5; }(options.size);
    EXPECT_EQ(sides_of(*address), std::pair(5, 5));
    std::swap(copy, options.size);
    EXPECT_EQ(sides_of(options.size), std::pair(3, 4));
    copy = options.size;
    EXPECT_EQ(sides_of(copy), std::pair(3, 4));
}

template <class A, class B> void expect_comparisons(const A& a, const B& b, bool equal) {
    EXPECT_THAT((std::array{a == b, b == a}), testing::Each(equal));
    EXPECT_THAT((std::array{a != b, b != a}), testing::Each(!equal));
}

TYPED_TEST(SizeSpelling, ComparesAsAnOptional) {
    const std::array<std::optional<Size>, 3> sizes{std::nullopt, Size(2), Size(2, 3)};
    for (const std::optional<Size>& a : sizes) {
        const TypeParam options{.size = a};
        expect_comparisons(options.size, std::nullopt, !a);
        expect_comparisons(options.size, Size(2, 3), a == Size(2, 3));
        expect_comparisons(options.size, 2, a == Size(2));
        for (const std::optional<Size>& b : sizes) {
            expect_comparisons(options.size, b, a == b);
            expect_comparisons(options.size, TypeParam{.size = b}.size, a == b);
        }
    }
}

TEST(Spelling, CallsTakeASizeInBraces) {
    const auto camera = Camera::perspective(90);
    EXPECT_EQ(Renderer().render(*Scene::create(), *camera, {.size = {6, 4}}).get_size(), Size(6, 4));
    EXPECT_FLOAT_EQ(camera->intrinsics({640, 480})[1][1], 240);
    EXPECT_FLOAT_EQ(camera->intrinsics({{640, 480}})[1][1], 240);
    EXPECT_FLOAT_EQ(camera->projection_matrix({200, 100})[0][0], 0.5f);
    EXPECT_FLOAT_EQ(camera->projection_matrix(std::optional(Size(200, 100)))[0][0], 0.5f);
}

TEST(Spelling, AColourMayBeText) {
    const auto material = PbrMaterial::create();
    material->set_base_color("#ff008033"_color).set_emissive("lime"_color);
    EXPECT_NEAR(material->get_base_color().b, 0.21586f, 1e-5); // sRGB's 128, by IEC 61966-2-1.
    EXPECT_FLOAT_EQ(material->get_base_color().a, 0.2f);
    EXPECT_EQ(material->get_emissive(), glm::vec3(0, 1, 0));
    EXPECT_THROW("#ff"_color, std::invalid_argument);
}

TEST(Spelling, AStageModeMayBeItsName) {
    const auto node = Node::create();
    const auto texture = Texture::create(Image(1, 4, PixelType::UINT8));
    node->set_texture("normal", texture).set_texture({std::string("emission"), 1}, texture);
    node->set_texture({}, texture).set_texture(StageMode::OCCLUSION, texture).clear_texture("occlusion");
    EXPECT_EQ(node->get_texture(StageMode::NORMAL), texture);
    EXPECT_EQ(node->get_texture("modulate"), texture);
    EXPECT_EQ(node->get_texture(TextureStage::M_occlusion), nullptr);
    EXPECT_EQ(node->get_attrib<TextureAttrib>()->find(StageMode::EMISSION)->stage,
              TextureStage(StageMode::EMISSION, 1));
    EXPECT_THAT([&] { node->set_texture("normals", texture); },
                testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("'normals' is not one of")));
}

TEST(Spelling, AUvTransformTakesAModeItsNameOrNone) {
    const auto node = Node::create();
    node->set_uv_transform({}, {}).set_uv_transform(std::nullopt, {.scale = {2, 2}});
    node->set_uv_transform("normal", {.scale = {3, 3}});
    node->set_uv_transform(StageMode::EMISSION, {.scale = {4, 4}});
    node->set_uv_transform(std::optional(StageMode::OCCLUSION), {.scale = {5, 5}});
    const auto scale = [&](StageMode mode) {
        return node->get_attrib<TexMatrixAttrib>()->get_matrix(mode).value_or(glm::mat3(0))[0][0];
    };
    EXPECT_THAT((std::array{scale(StageMode::MODULATE), scale(StageMode::NORMAL), scale(StageMode::EMISSION),
                            scale(StageMode::OCCLUSION)}),
                testing::ElementsAre(2, 3, 4, 5));
}

} // namespace
} // namespace burnish
