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
    {
        // The list of fragments, like the render targets, belongs to the renderer and follows the picture's
        // size.
        const auto first = Scene::create();
        first->add(Node::create("", Mesh::sphere(1, 48)));
        picture(renderer, *first);
    }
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

TEST(Renderer, EachViewOfABatchHasItsOwnAovs) {
    const auto scene = Scene::create();
    const auto box = scene->add(Node::create("", Mesh::box(2)));
    box->set_label(7);
    Views views{.scenes = {scene}, .cameras = {}};
    for (const float distance : {3.0f, 4.0f, 5.0f}) {
        const auto camera = Camera::perspective();
        camera->set_position({0, 0, distance});
        views.cameras.push_back(camera);
    }
    const auto outputs = enumerators<Output>();
    const Frame batch =
        Renderer().render_batch(views, {.size = 9, .outputs = {outputs.begin(), outputs.end()}});
    for (int view = 0; view < 3; ++view) {
        EXPECT_EQ(batch[view].get_color().at<std::uint8_t>(4, 4, 3), 255);
        EXPECT_NEAR(batch[view].get_depth().at<float>(4, 4), 2 + view, 1e-4);
        EXPECT_NEAR(batch[view].get_normal().at<float>(4, 4, 2), 1, 1e-4);
        EXPECT_EQ(batch[view].get_id().at<std::uint32_t>(4, 4), box->get_id());
        EXPECT_EQ(batch[view].get_label().at<std::uint32_t>(4, 4), 7U);
    }
}

TEST(Renderer, EachKindOfLightCastsAShadow) {
    Renderer renderer;
    const auto camera = Camera::orthographic(4);
    camera->set_position({0, 0, 6});
    for (const LightKind kind : enumerators<LightKind>()) {
        // The box is on the line from the light to the wall's centre, and off the camera's.
        const auto scene = Scene::create();
        scene->set_environment(nullptr).set_shadows({.map_size = 64});
        scene->add(Node::create("", Mesh::plane(4)))->set_euler(0, 90);
        scene->add(Node::create("", Mesh::box()))->set_position({1.5f, 0, 1.5f});
        const auto light = scene->add(Light::create({.kind = kind}));
        light->set_position({3, 0, 3}).look_at({0, 0, 0});
        const auto centre = [&] {
            return renderer
                .render(*scene, *camera, {.size = 9, .outputs = {Output::RADIANCE}, .quality = Quality::FAST})
                .get_radiance()
                .at<float>(4, 4);
        };
        EXPECT_GT(centre(), 0.01f) << to_string(kind);
        light->set_casts_shadow(true);
        EXPECT_NEAR(centre(), 0, 1e-6) << to_string(kind);
    }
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
