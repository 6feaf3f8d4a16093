// Robots carry torches round a yard, and you catch each with a click. It shows copies of one model that are
// animated apart, blended animations, a prop on a joint, picking and an effect.
//
// Given a number of frames and a picture's path, it needs no display: it plays itself, and saves the last
// frame.
#include "robot.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>

using namespace burnish::literals;

namespace {

constexpr float walking_speed = 1.2f; // Metres a second.
constexpr float running_speed = 3.2f;

struct Runner {
    std::shared_ptr<burnish::Model> model;
    float radius = 0; ///< Of its lane, in metres.
    float angle = 0;  ///< Round the yard, in radians.
    float mood = 0;   ///< The phase of its speeding up and slowing down.
    float stride = 0; ///< From 0 to 1. The animations share it, so that the feet stay in step as they blend.
    float speed = 0;
    bool is_caught = false;
    float dissolved = 0; ///< From 0 to 1.
};

std::shared_ptr<burnish::Node> make_torch() {
    const auto torch = burnish::Node::create("torch", burnish::Mesh::cylinder(0.03f, 0.5f, 8));
    torch->set_euler(0, 90)
        .set_position({0, 0.05f, 0.12f})
        .set_state(burnish::presets::pbr("saddlebrown"_color));
    const auto flame = torch->add(burnish::Node::create("flame", burnish::Mesh::sphere(0.1f, 12)));
    flame->set_position({0, 0.3f, 0}).set_state(burnish::presets::flat("#ffd040"_color));
    return torch;
}

/// Cross-fades from standing to walking to running, by the runner's speed.
void animate(Runner& runner, float seconds) {
    const float moving = std::min(runner.speed / walking_speed, 1.0f);
    const float running = std::max(runner.speed - walking_speed, 0.0f) / (running_speed - walking_speed);
    runner.stride = std::fmod(runner.stride + seconds * (0.5f + 0.35f * runner.speed), 1.0f);
    runner.model->blend({{"Idle", runner.stride, 1 - moving},
                         {"Walk", runner.stride, std::max(moving - running, 0.0f)},
                         {"Run", runner.stride, running}});
}

void advance(Runner& runner, float seconds) {
    runner.mood += 0.7f * seconds;
    const float wanted = runner.is_caught ? 0 : running_speed * (0.5f + 0.5f * std::sin(runner.mood));
    runner.speed = std::lerp(wanted, runner.speed, std::exp(-6 * seconds));
    runner.angle += seconds * runner.speed / runner.radius;
    runner.model->set_position(runner.radius * glm::vec3(std::sin(runner.angle), 0, std::cos(runner.angle)))
        .set_euler(glm::degrees(runner.angle) + 90);
}

class Game {
public:
    Game() {
        scene_->set_background(burnish::Background::plain("#202838"_color));
        scene_->add(burnish::Node::create("yard", burnish::Mesh::cylinder(4.2f, 0.2f, 64)))
            ->set_position({0, -0.1f, 0})
            .set_state(burnish::presets::pbr("#607060"_color, 0, 0.9f));
        const auto sun = scene_->add(burnish::DirectionalLight::create());
        sun->set_position({3, 6, 4}).look_at({0, 0, 0}).set_casts_shadow(true);
        camera_->orbit({0, -0.2f, 0}, 0, 28, 10.2f);

        const std::shared_ptr<burnish::Model> robot = make_robot();
        robot->find("RightHand")->add(make_torch());
        for (const glm::vec4& color :
             {"tomato"_color, "deepskyblue"_color, "orchid"_color, "limegreen"_color}) {
            add_runner(*robot, color);
        }
    }

    bool is_over() const { return runners_.empty(); }

    void step(float seconds) {
        for (Runner& runner : runners_) {
            advance(runner, seconds);
            animate(runner, seconds);
            if (runner.is_caught) {
                runner.dissolved += seconds;
                burnish::add_effect(*runner.model, dissolve_, {{"amount", runner.dissolved}});
            }
            if (runner.dissolved >= 1) {
                runner.model->detach();
            }
        }
        std::erase_if(runners_, [](const Runner& runner) { return runner.dissolved >= 1; });
    }

    /// A pick gives the part that is drawn at the pixel, and the robot is one of its ancestors.
    void click(burnish::Size size, glm::vec2 pixel) {
        pixel = glm::clamp(pixel, glm::vec2(0), glm::vec2(size.width - 1, size.height - 1));
        const std::optional<burnish::Pick> pick = renderer_.pick(*scene_, *camera_, size, pixel);
        for (auto node = pick ? pick->node : nullptr; node; node = node->get_parent()) {
            for (Runner& runner : runners_) {
                if (runner.model == node && !std::exchange(runner.is_caught, true)) {
                    std::cout << "caught " << node->get_name() << '\n';
                }
            }
        }
    }

    /// The pixel of the head of the first robot that is still free.
    std::optional<glm::vec2> aim(burnish::Size size) const {
        const auto free = std::ranges::find(runners_, false, &Runner::is_caught);
        if (free == runners_.end()) {
            return std::nullopt;
        }
        const glm::dvec3 head(free->model->find("Head")->get_world_matrix()[3]);
        return camera_->project({&head, 1}, size).front();
    }

    burnish::Frame draw(burnish::Size size) { return renderer_.render(*scene_, *camera_, {.size = size}); }

private:
    /// The body inherits the material of the model's own node. The visor and the torch have their own.
    void add_runner(const burnish::Model& robot, const glm::vec4& color) {
        const std::shared_ptr<burnish::Model> model = scene_->add(robot.copy());
        model->set_name("robot " + std::to_string(runners_.size() + 1));
        model->set_state(burnish::presets::pbr(color, 0, 0.35f));
        burnish::add_effect(*model, dissolve_, {{"amount", 0.0f}}); // So that a catch compiles no shader.
        const auto lane = static_cast<float>(runners_.size());
        runners_.push_back(
            {.model = model, .radius = 1.4f + 0.7f * lane, .angle = 1.7f * lane, .mood = 1.3f * lane});
    }

    std::shared_ptr<burnish::Scene> scene_ = burnish::Scene::create();
    std::shared_ptr<burnish::Camera> camera_ = burnish::Camera::perspective(38);
    std::shared_ptr<burnish::Effect> dissolve_ = burnish::effects::create("dissolve");
    std::vector<Runner> runners_;
    burnish::Renderer renderer_;
};

void play_in_window() {
    using Clock = std::chrono::steady_clock;
    burnish::Window window({.title = "Click the robots"});
    Game game;
    for (Clock::time_point last = Clock::now(); !game.is_over();) {
        const Clock::time_point now = Clock::now();
        game.step(std::min(std::chrono::duration<float>(now - std::exchange(last, now)).count(), 0.1f));
        const burnish::Size size = window.get_size();
        if (!window.show(game.draw(size).get_color())) {
            return;
        }
        if (window.get_input().pressed.contains("mouse_left")) {
            game.click(size, window.get_input().mouse);
        }
    }
}

/// At ten frames a second, with a click in every eighth.
void play_headless(int frames, const char* picture_path) {
    const burnish::Size size(640, 400);
    Game game;
    for (int frame = 1; frame <= frames; ++frame) {
        game.step(0.1f);
        if (const std::optional<glm::vec2> pixel = game.aim(size); pixel && frame % 8 == 0) {
            game.click(size, *pixel);
        }
    }
    game.draw(size).save(picture_path);
}

} // namespace

int main(int count, char** arguments) {
    if (count != 1 && count != 3) {
        std::cerr << "usage: robot_game [FRAMES PICTURE]\n";
        return 2;
    }
    try {
        count == 1 ? play_in_window() : play_headless(std::stoi(arguments[1]), arguments[2]);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
