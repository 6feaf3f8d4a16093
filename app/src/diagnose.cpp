#include <burnish/app/picture.hpp>
#include <burnish/app/report.hpp>
#include <burnish/core/errors.hpp>
#include <burnish/shading/pbr_material_attrib.hpp>

#include <fmt/format.h>

#include <chrono>

namespace burnish {
namespace {

/// A white furnace test: a white ball in a uniform environment must be as bright as the environment.
void draw_test_frame(Renderer& renderer, Quality quality) {
    const std::shared_ptr<Node> ball = Node::create("ball", Mesh::sphere());
    const Frame frame = render(renderer, *ball,
                               {.render = {.size = 64, .quality = quality, .tone_mapping = ToneMapping::NONE},
                                .environment = Environment::uniform(glm::vec3(0.5f))});
    constexpr int half_in_srgb = 188;
    const Image& color = frame.get_color();
    const int tolerance = quality == Quality::BEST ? 10 : 4; // Some noise is left.
    if (std::abs(color.at<std::uint8_t>(32, 32) - half_in_srgb) > tolerance ||
        color.at<std::uint8_t>(0, 0, 3) != 0) {
        throw DeviceError("the test frame came out wrong; update the driver");
    }
}

/// A device on which this fails still draws the other qualities.
std::string try_best_quality(Renderer& renderer) {
    try {
        draw_test_frame(renderer, Quality::BEST);
        return "ok";
    } catch (const Error& error) {
        return fmt::format("does not work: {}", error.what());
    }
}

std::string try_device(const std::string& device) {
    const auto start = std::chrono::steady_clock::now();
    Renderer renderer(device);
    draw_test_frame(renderer, Quality::GOOD);
    const auto taken =
        std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
    const std::string best = try_best_quality(renderer);
    return fmt::format("{}\n  test frame: ok, in {} ms with start-up\n  best quality: {}",
                       renderer.get_driver(), taken.count(), best);
}

} // namespace

std::string_view version() { return BURNISH_VERSION; }

Diagnosis diagnose() {
    Diagnosis diagnosis{.text = fmt::format("Burnish {}\n", version())};
    try {
        const std::vector<std::string> names = devices();
        for (const std::string& device : names) {
            try {
                diagnosis.text += fmt::format("{}: {}\n", device, try_device(device));
                diagnosis.can_render = true;
            } catch (const Error& error) {
                diagnosis.text += fmt::format("{}: cannot render: {}\n", device, error.what());
            }
        }
        if (names == std::vector<std::string>{"cpu"}) {
            diagnosis.text += "no GPU offers OpenGL. If there is one, it needs its maker's EGL driver; a MIG "
                              "slice has no OpenGL\n";
        }
        diagnosis.text += fmt::format("auto picks {}\n", Renderer().get_device());
    } catch (const std::exception& error) {
        diagnosis.text += fmt::format("auto cannot render: {}\n", error.what());
        diagnosis.can_render = false;
    }
    return diagnosis;
}

} // namespace burnish
