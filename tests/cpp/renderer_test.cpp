#include <burnish/burnish.hpp>

#include <gmock/gmock.h>

#include <future>
#include <random>

namespace burnish {
namespace {

std::vector<std::byte> picture(Renderer& renderer, const Scene& scene) {
    const auto camera = Camera::perspective();
    camera->set_position({0, 0, 6});
    const Frame frame = renderer.render(scene, *camera, {.size = 48, .quality = Quality::FAST});
    return {frame.get_color().bytes().begin(), frame.get_color().bytes().end()};
}

/// Makes one edit of any kind.
void edit(Scene& scene, const std::shared_ptr<PbrMaterial>& material, std::mt19937& chance) {
    const auto number = [&] { return std::uniform_real_distribution<float>(0, 1)(chance); };
    const std::vector<std::shared_ptr<Node>> nodes = scene.walk();
    Node& node = *nodes[chance() % nodes.size()];
    switch (chance() % 10) {
    case 0: node.set_position(glm::vec3(number(), number(), number()) - 0.5f); break;
    case 1: node.set_scale({number() < 0.5f ? -1 : 1, 0.5f + number(), 1}); break;
    case 2: node.set_visible(&node == &scene || number() < 0.7f); break;
    case 3: node.detach(); break;
    case 4: set_material(node, number() < 0.5f ? material : PbrMaterial::create()); break;
    case 5: material->set_base_color({number(), number(), number(), number()}); break;
    case 6: material->set_alpha_mode(number() < 0.5f ? AlphaMode::BLEND : AlphaMode::OPAQUE); break;
    case 7:
        if (node.get_mesh()) {
            node.get_mesh()->update(*Mesh::cone(0.1f + number())->get_data());
        }
        break;
    default:
        node.add(Node::create("", Mesh::sphere(0.1f + number() / 2, 8)))
            ->set_position({number(), number(), 0});
    }
}

TEST(Renderer, WhatItKeepsBetweenFramesNeverShows) {
    Renderer renderer;
    std::mt19937 chance(1); // NOLINT(bugprone-random-generator-seed): a failure must repeat
    const auto scene = Scene::create();
    const auto material = PbrMaterial::create();
    for (int step = 0; step < 400; ++step) {
        edit(*scene, material, chance);
        const std::vector<std::byte> kept = picture(renderer, *scene);
        ASSERT_TRUE(kept == picture(renderer, *std::static_pointer_cast<Scene>(scene->clone())))
            << "at step " << step;
    }
}

TEST(Renderer, FreesWhatBelongedToASceneThatIsGone) {
    Renderer renderer;
    const auto empty = Scene::create();
    picture(renderer, *empty);
    const std::uint64_t before = renderer.get_stats().gpu_bytes;
    {
        const auto scene = Scene::create();
        scene->add(Node::create("", Mesh::sphere(1, 256)))
            ->set_texture(StageMode::MODULATE, Texture::create(Image(512, 4, PixelType::UINT8)));
        picture(renderer, *scene);
        EXPECT_GT(renderer.get_stats().gpu_bytes, before + 2'000'000);
    }
    picture(renderer, *empty);
    EXPECT_EQ(renderer.get_stats().gpu_bytes, before);
}

TEST(Renderer, ThreadsMayDrawOneSceneAtOnce) {
    const auto scene = Scene::create();
    scene->add(Node::create("", Mesh::torus(1.5f)));
    const auto draw = [&] {
        Renderer renderer;
        return picture(renderer, *scene);
    };
    auto other = std::async(std::launch::async, draw);
    const std::vector<std::byte> own = draw();
    EXPECT_TRUE(own == other.get());
    EXPECT_LT(std::ranges::count(own, std::byte{0}), std::ssize(own));
}

TEST(Renderer, MovesAndThenRefusesOnceClosed) {
    Renderer first;
    Renderer second = std::move(first);
    EXPECT_EQ(picture(second, *Scene::create()).size(), 48U * 48 * 4);
    second.close();
    EXPECT_THROW(picture(second, *Scene::create()), Error);
}

} // namespace
} // namespace burnish

// Unloading Mesa loses its globals, which LeakSanitizer would report. This keeps every library loaded.
extern "C" [[gnu::visibility("default")]] int dlclose(void*) noexcept { return 0; }
