// Draws a model with a gold ball beside it.
#include <burnish/burnish.hpp>

#include <iostream>

namespace {

void draw(const char* model_path, const char* picture_path) {
    const auto scene = burnish::Scene::create();
    const auto model = scene->add(burnish::load(model_path));
    const burnish::Bounds box = model->bounds().value_or(burnish::Bounds{glm::vec3(-1), glm::vec3(1)});
    const float radius = 0.2f * glm::length(box.half_size());

    const auto gold = burnish::PbrMaterial::create("gold");
    gold->set_base_color({1.0f, 0.77f, 0.34f, 1.0f}).set_metallic(1.0f).set_roughness(0.3f);
    const auto ball = scene->add(burnish::Node::create("ball", burnish::Mesh::sphere(radius, 64)));
    ball->set_position({box.max.x + radius, box.min.y + radius, box.center().z});
    burnish::set_material(*ball, gold);

    const burnish::Size size(640, 480);
    const auto camera = burnish::Camera::perspective(45.0f);
    camera->orbit(box.center(), 20, 15, 1).frame(*scene, {.size = size});

    burnish::Renderer renderer;
    renderer.render(*scene, *camera, {.size = size}).save(picture_path);
}

} // namespace

int main(int count, char** arguments) {
    if (count != 3) {
        std::cerr << "usage: model_and_ball MODEL PICTURE\n";
        return 2;
    }
    try {
        draw(arguments[1], arguments[2]);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
