// The promises about threads. `./dev sanitize` also runs this file under ThreadSanitizer.
#include <burnish/core/light.hpp>
#include <burnish/gltf/load.hpp>
#include <burnish/gltf/save.hpp>
#include <burnish/render/renderer.hpp>
#include <burnish/shading/effect_attrib.hpp>
#include <burnish/shading/pbr_material_attrib.hpp>
#include <burnish/shading/presets.hpp>

#include <gmock/gmock.h>

#include <unistd.h>

#include <barrier>
#include <future>

namespace burnish {
namespace {

std::shared_ptr<Texture> striped_texture() {
    Image image(64, 4, PixelType::UINT8);
    std::ranges::generate(image.values<std::uint8_t>(), [level = 0]() mutable { return level += 7; });
    return Texture::create(image);
}

/// A shadow, an environment, blending, an effect, and two maps, so that mipmaps are made in parallel.
std::shared_ptr<Scene> busy_scene() {
    auto scene = Scene::create();
    scene->set_shadows({.map_size = 64});
    scene->add(DirectionalLight::create("sun"))->set_casts_shadow(true).set_euler(20, -20);
    scene->add(Node::create("ring", Mesh::torus(1.5f, 0.5f, 8)))
        ->set_state(presets::pbr())
        .set_texture(StageMode::MODULATE, striped_texture())
        .set_texture(StageMode::METALLIC_ROUGHNESS, striped_texture())
        .set_euler(0, 60);
    scene->add(Node::create("ball", Mesh::sphere(0.7f, 8)))
        ->set_state(with_effect(presets::flat({1, 0, 0, 0.7f}), effects::create("wobble")));
    return scene;
}

std::vector<std::byte> color_of(Renderer& renderer, const Scene& scene,
                                std::function<void()> on_scene_released = {}) {
    const auto camera = Camera::perspective();
    camera->set_position({0, 0, 6});
    const Frame frame = renderer.render(scene, *camera,
                                        {.size = 32,
                                         .outputs = {Output::COLOR, Output::DEPTH},
                                         .quality = Quality::FAST,
                                         .on_scene_released = std::move(on_scene_released)});
    return {frame.get_color().bytes().begin(), frame.get_color().bytes().end()};
}

/// Two threads, each with a renderer of its own, get a scene and draw it. They meet before and after reading
/// it, so that those steps overlap however the threads are scheduled.
void expect_two_threads_agree(const std::function<std::shared_ptr<Scene>()>& get_scene) {
    std::barrier meeting(2);
    const auto run = [&] {
        Renderer renderer;
        meeting.arrive_and_wait();
        const auto scene = get_scene();
        meeting.arrive_and_wait();
        return color_of(renderer, *scene, [&] { meeting.arrive_and_wait(); });
    };
    auto other = std::async(std::launch::async, run);
    const std::vector<std::byte> own = run();
    EXPECT_TRUE(own == other.get());
    EXPECT_LT(std::ranges::count(own, std::byte{0}), std::ssize(own));
}

TEST(Threads, MayDrawOneSceneAtOnce) {
    expect_two_threads_agree([scene = busy_scene()] { return scene; });
}

TEST(Threads, MayLoadAndDrawOneFileAtOnce) {
    const std::filesystem::path path = testing::TempDir() + "burnish-" + std::to_string(getpid()) + ".glb";
    save(*busy_scene(), path);
    expect_two_threads_agree([&] {
        auto scene = Scene::create();
        scene->add(load(path));
        return scene;
    });
    std::filesystem::remove(path);
}

TEST(Threads, MayEditASceneOnceItIsReleased) {
    const auto scene = busy_scene();
    const auto edit = [&] {
        Node& ring = *scene->find("ring");
        ring.set_position({1, 0, 0}).get_mesh()->update(*Mesh::box()->get_data());
        ring.get_texture(StageMode::MODULATE)->update(striped_texture()->get_image()->get_pixels());
        get_material(ring)->set_roughness(1);
        scene->find("sun")->set_euler(-20);
        scene->find("ball")->detach();
        scene->set_shadows({.map_size = 32}).set_environment(nullptr);
    };
    Renderer renderer;
    const std::vector<std::byte> before = color_of(renderer, *busy_scene());
    std::future<void> editing;
    EXPECT_TRUE(before ==
                color_of(renderer, *scene, [&] { editing = std::async(std::launch::async, edit); }));
    editing.get();
    EXPECT_FALSE(before == color_of(renderer, *scene));
}

TEST(Threads, MayTakeTurnsWithOneRenderer) {
    const auto scene = busy_scene();
    Renderer renderer = std::async(std::launch::async, [] { return Renderer(); }).get();
    const std::vector<std::byte> own = color_of(renderer, *scene);
    EXPECT_TRUE(own == std::async(std::launch::async, [&] { return color_of(renderer, *scene); }).get());
    std::async(std::launch::async, [&] { renderer.close(); }).get();
    EXPECT_TRUE(renderer.is_closed());
}

} // namespace
} // namespace burnish
