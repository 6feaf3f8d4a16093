#include <burnish/burnish.hpp>

#include <gmock/gmock.h>

namespace burnish {
namespace {

std::vector<std::byte> picture(Renderer& renderer, const Scene& scene) {
    const auto camera = Camera::perspective();
    camera->set_position({0, 0, 6});
    const Frame frame = renderer.render(scene, *camera, {.size = 48, .quality = Quality::FAST});
    return {frame.get_color().bytes().begin(), frame.get_color().bytes().end()};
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
