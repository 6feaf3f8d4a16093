#include "near.hpp"

#include <burnish/core/attribs.hpp>
#include <burnish/core/camera.hpp>
#include <burnish/core/errors.hpp>
#include <burnish/core/node_group.hpp>

namespace burnish {
namespace {

glm::vec3 apply(const glm::mat4& matrix, const glm::vec3& point) {
    const glm::vec4 result = matrix * glm::vec4(point, 1);
    return glm::vec3(result) / result.w;
}

TEST(Node, RefusesACycleAndASecondParent) {
    const auto root = Node::create();
    const auto leaf = root->add(Node::create())->add(Node::create());
    EXPECT_THROW(leaf->add(root), std::invalid_argument);
    EXPECT_THROW(root->add(root), std::invalid_argument);
    EXPECT_THROW(root->add(leaf), std::invalid_argument);
    EXPECT_EQ(root->add(leaf->detach())->get_parent(), root);
}

TEST(Node, DetachingKeepsTheOrderOfTheRest) {
    const auto root = Node::create();
    const std::array children{root->add(Node::create()), root->add(Node::create()),
                              root->add(Node::create())};
    children[1]->detach();
    root->add(children[2]->detach());
    root->add(children[1]);
    EXPECT_THAT(root->get_children(), testing::ElementsAre(children[0], children[2], children[1]));
}

TEST(Node, AChildOutlivesItsParent) {
    const auto child = Node::create()->add(Node::create());
    EXPECT_EQ(child->get_parent(), nullptr);
}

TEST(Node, FindsAnExactNameBeforeAGlob) {
    const auto root = Node::create();
    const auto plain = root->add(Node::create("wheel1"));
    const auto bracketed = root->add(Node::create("wheel[1]"));
    EXPECT_EQ(root->find("wheel[1]"), bracketed);
    EXPECT_EQ(root->find("wh*"), plain);
    EXPECT_EQ(root->find_all("wh*").size(), 2U);
    EXPECT_THROW(root->find("door"), NotFoundError);
}

TEST(Node, EulerAnglesTurnAboutYThenXThenZ) {
    const auto node = Node::create();
    node->set_euler(90, 90, 90);
    EXPECT_TRUE(is_near(apply(node->get_matrix(), {0, 0, -1}), {0, 1, 0}));
    EXPECT_TRUE(is_near(apply(node->get_matrix(), {1, 0, 0}), {1, 0, 0}));
}

TEST(Node, AMatrixComesApartAndTogetherAgain) {
    const glm::mat4 mirrored_and_sheared{{0, 2, 0, 0}, {3, 1, 0, 0}, {0.5f, 0, 4, 0}, {7, 8, 9, 1}};
    const auto node = Node::create();
    node->set_matrix(mirrored_and_sheared).set_scale(node->get_scale());
    EXPECT_TRUE(is_near(node->get_matrix(), mirrored_and_sheared));
}

TEST(Node, LooksAtAPlaceInTheWorld) {
    const auto parent = Node::create();
    parent->set_euler(70, 20, 5).set_position({1, 2, 3}).set_scale(2);
    const auto child = parent->add(Node::create());
    for (const glm::vec3 direction : {glm::vec3(1, 0, 0), glm::vec3(0, 1, 0), glm::vec3(0, -1, 0)}) {
        child->look_at(glm::vec3(1, 2, 3) + 5.0f * direction);
        EXPECT_TRUE(is_near(glm::vec3(child->get_world_matrix()[2]), -2.0f * direction));
    }
}

TEST(Node, BoundsAreTightOnWhatIsVisible) {
    const auto root = Node::create();
    EXPECT_FALSE(root->bounds());
    root->add(Node::create("", Mesh::sphere(1, 64)))->set_euler(45);
    root->add(Node::create("", Mesh::box(50)))->set_visible(false);
    EXPECT_TRUE(is_near(root->bounds().value_or(Bounds()).max, glm::vec3(1)));
}

TEST(NodeGroup, MovesAllOrNone) {
    NodeGroup group({Node::create(), Node::create()});
    EXPECT_THROW(group.set_positions(std::array{glm::vec3(1), glm::vec3(NAN)}), std::invalid_argument);
    EXPECT_THAT(group.get_positions(), testing::Each(glm::vec3(0)));
}

CullMode cull_of(const RenderState& ancestor, const RenderState& child) {
    return ancestor.compose(child).get_attrib<CullFaceAttrib>()->get_mode();
}

RenderState culling(CullMode mode, int priority = 0) {
    return RenderState().with_attrib(CullFaceAttrib::create(mode), priority);
}

TEST(RenderState, TheChildWinsUnlessOutrankedOrAuto) {
    EXPECT_EQ(cull_of(culling(CullMode::FRONT), culling(CullMode::NONE)), CullMode::NONE);
    EXPECT_EQ(cull_of(culling(CullMode::FRONT, 1), culling(CullMode::NONE)), CullMode::FRONT);
    EXPECT_EQ(cull_of(culling(CullMode::FRONT), culling(CullMode::AUTO)), CullMode::FRONT);
}

TEST(RenderState, TexturesMergeByMode) {
    const auto texture = [] { return Texture::create(Image(1, 4, PixelType::UINT8)); };
    const std::array textures{texture(), texture(), texture()};
    const auto parent = Node::create();
    const auto child = parent->add(Node::create());
    parent->set_texture(StageMode::NORMAL, textures[0]).set_texture(StageMode::MODULATE, textures[1], 1);
    child->set_texture(StageMode::MODULATE, textures[2]);
    const auto merged = child->get_net_state().get_attrib<TextureAttrib>();
    EXPECT_EQ(merged->find(StageMode::NORMAL)->texture, textures[0]);
    EXPECT_EQ(merged->find(StageMode::MODULATE)->texture, textures[1]);
    child->set_attrib(TextureAttrib::off());
    const auto dropped = child->get_net_state().get_attrib<TextureAttrib>();
    EXPECT_EQ(dropped->find(StageMode::NORMAL), nullptr);
    EXPECT_NE(dropped->find(StageMode::MODULATE), nullptr);
}

TEST(RenderState, AnAncestorsUvTransformAppliesAfterTheNodes) {
    const auto parent = Node::create();
    const auto child = parent->add(Node::create());
    parent->set_uv_transform(std::nullopt, {.scale = {2, 2}});
    child->set_uv_transform(StageMode::NORMAL, {.offset = {1, 0}});
    const auto matrices = child->get_net_state().get_attrib<TexMatrixAttrib>();
    EXPECT_TRUE(is_near(matrices->get_matrix(StageMode::NORMAL).value_or(glm::mat3(0)) * glm::vec3(1, 1, 1),
                        {4, 2, 1}));
}

TEST(Camera, OrbitTurnsFromZTowardX) {
    const auto camera = Camera::perspective();
    camera->orbit({1, 1, 1}, 90, 30, 2);
    EXPECT_TRUE(is_near(camera->get_position(), {1 + std::sqrt(3.0f), 2, 1}));
}

TEST(Camera, GivesOpenCvsMatricesBack) {
    const glm::mat3 intrinsics{{500, 0, 0}, {0, 450, 0}, {300, 260, 1}};
    const glm::mat4 extrinsics{{0, 1, 0, 0}, {0, 0, 1, 0}, {1, 0, 0, 0}, {0.1f, 0.2f, 3, 1}};
    const auto camera = Camera::from_opencv(intrinsics, {640, 480}, extrinsics);
    EXPECT_TRUE(is_near(camera->intrinsics(), intrinsics, 1e-3f));
    EXPECT_TRUE(is_near(camera->opencv_extrinsics(), extrinsics));
    EXPECT_THROW(camera->intrinsics(Size(512)), std::invalid_argument);
}

TEST(Camera, FramingCentresTheNodeAndFillsOneSide) {
    const auto node = Node::create("", Mesh::box({9, 1, 4}));
    node->set_position({100, -20, 7});
    for (const auto& camera : {Camera::perspective(60), Camera::orthographic(1)}) {
        const Size size(300, 400);
        camera->set_euler(30, -25);
        camera->frame(*node, {.size = size, .margin = 0.1f});
        const glm::mat4 to_picture =
            camera->projection_matrix(size) * glm::inverse(camera->get_world_matrix()) * node->get_matrix();
        Bounds seen;
        for (const glm::vec3& corner : node->get_mesh()->get_data()->positions) {
            seen.extend({apply(to_picture, corner), apply(to_picture, corner)});
        }
        EXPECT_TRUE(is_near(glm::vec2(seen.center()), {0, 0}, 1e-3f));
        EXPECT_NEAR(std::max(seen.max.x, seen.max.y), 0.8f, 1e-3f);
    }
}

} // namespace
} // namespace burnish
