// Laws that hold for any input, tried on seeded random ones.
#include <burnish/burnish.hpp>

#include <glm/gtc/quaternion.hpp>
#include <gtest/gtest.h>

#include <random>

namespace burnish {
namespace {

class Property : public testing::Test {
public:
    float number() { return std::uniform_real_distribution<float>(-2, 2)(rng); }
    glm::vec3 vector() { return {number(), number(), number()}; }

    std::mt19937 rng{7}; // NOLINT(bugprone-random-generator-seed): a failure must repeat
};

TEST_F(Property, DownAnyChainTheLastOfTheHighestPriorityWinsAndTintsMultiply) {
    for (int round = 0; round < 300; ++round) {
        RenderState net;
        RenderState regrouped;
        RenderState tail;
        std::pair<int, std::shared_ptr<PbrMaterial>> winner{-9, nullptr};
        float tint = 1;
        for (int depth = 0, cut = static_cast<int>(rng() % 6); depth < 6; ++depth) {
            const float own_tint = std::abs(number());
            RenderState own =
                RenderState().with_attrib(ColorScaleAttrib::create(glm::vec4(own_tint, 1, 1, 1)));
            tint *= own_tint;
            if (const int priority = static_cast<int>(rng() % 4) - 1; depth == 0 || rng() % 2 == 0) {
                const std::shared_ptr<PbrMaterial> material = PbrMaterial::create();
                own = own.with_attrib(PbrMaterialAttrib::create(material), priority);
                winner = priority >= winner.first ? std::pair(priority, material) : winner;
            }
            net = net.compose(own).compose({});
            RenderState& part = depth < cut ? regrouped : tail;
            part = part.compose(own);
        }
        for (const RenderState& state : {net, regrouped.compose(tail)}) {
            EXPECT_EQ(Appearance::of(state).material, winner.second);
            EXPECT_NEAR(Appearance::of(state).color_scale.r, tint, 1e-5f * tint);
        }
    }
}

TEST_F(Property, AWorldMatrixDoesWhatItsChainDoesAndSurvivesBeingTakenApart) {
    for (int round = 0; round < 300; ++round) {
        const glm::vec3 local = vector();
        glm::vec3 point = local;
        const std::shared_ptr<Node> leaf = Node::create();
        std::shared_ptr<Node> top = leaf;
        for (int depth = 0; depth < 3; ++depth) {
            top->set_position(vector()).set_rotation(glm::quat(number(), vector())).set_scale(vector());
            point = top->get_position() + top->get_rotation() * (top->get_scale() * point);
            const std::shared_ptr<Node> parent = Node::create();
            parent->add(std::exchange(top, parent));
        }
        const glm::mat4 world = leaf->get_world_matrix();
        for (const glm::mat4& matrix : {world, Transform::from_matrix(world).matrix()}) {
            EXPECT_LT(glm::distance(glm::vec3(matrix * glm::vec4(local, 1)), point), 1e-3f)
                << "round " << round;
        }
    }
}

} // namespace
} // namespace burnish
