#include <burnish/app/picture.hpp>

#include <burnish/core/detail/require.hpp>
#include <burnish/core/errors.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <future>

namespace burnish {
namespace {

constexpr glm::vec2 three_quarter_view{35, 20};

const Model& as_model(const Node& node, std::string_view option) {
    const auto* model = dynamic_cast<const Model*>(&node);
    if (!model) {
        throw std::invalid_argument(
            fmt::format("{} needs a model, and this is another kind of node", option));
    }
    return *model;
}

std::shared_ptr<Camera> make_camera(const Node& node, const Viewpoint& viewpoint, std::optional<Size> size) {
    const std::array ways{viewpoint.camera != nullptr, viewpoint.file_camera.has_value(),
                          viewpoint.eye.has_value(), viewpoint.orbit.has_value()};
    detail::require(std::ranges::count(ways, true) <= 1, "give at most one of camera, eye and orbit");
    detail::require(viewpoint.eye || !viewpoint.target, "target needs eye");

    const std::shared_ptr<const Camera> given =
        viewpoint.file_camera ? as_model(node, "camera").find_camera(*viewpoint.file_camera)
                              : viewpoint.camera;
    Lens lens = given ? given->get_lens() : Lens();
    if (viewpoint.fov) {
        detail::require(lens.projection == Projection::PERSPECTIVE && !lens.calibration,
                        "fov cannot change an orthographic or calibrated camera");
        lens.fov_y = *viewpoint.fov;
    }
    std::shared_ptr<Camera> camera = Camera::create(lens);
    if (given) {
        camera->set_matrix(given->get_world_matrix());
    } else if (viewpoint.eye) {
        camera->set_position(*viewpoint.eye)
            .look_at(viewpoint.target ? *viewpoint.target : node.bounds().value_or(Bounds()).center());
    } else {
        const glm::vec2 angles = viewpoint.orbit.value_or(three_quarter_view);
        camera->orbit(glm::vec3(0), angles.x, angles.y, 1).frame(node, {.size = size});
    }
    return camera;
}

Frame render_as_it_is(Renderer& renderer, const Node& node, const PictureOptions& options) {
    const auto* scene = dynamic_cast<const Scene*>(&node);
    Surroundings surroundings = scene ? scene->get_surroundings() : Surroundings();
    surroundings.environment = options.environment.value_or(surroundings.environment);
    surroundings.background = options.background.value_or(surroundings.background);
    return renderer.render(node, surroundings, *make_camera(node, options.viewpoint, options.render.size),
                           options.render);
}

void stage(Model& model, const PictureOptions& options) {
    if (options.variant) {
        model.set_variant(*options.variant);
    }
    if (options.animation) {
        model.pose(*options.animation, options.render.time);
    }
}

} // namespace

Frame render(const std::filesystem::path& model, const PictureOptions& options) {
    std::future<Renderer> starting = std::async(std::launch::async, [&] { return Renderer(options.device); });
    const std::shared_ptr<Model> loaded = load(model, options.load);
    for (const std::string& warning : loaded->get_warnings()) {
        if (options.on_warning) {
            options.on_warning(fmt::format("{}: {}", model.string(), warning));
        }
    }
    try {
        stage(*loaded, options);
        Renderer renderer = starting.get();
        return render_as_it_is(renderer, *loaded, options);
    } catch (const NotFoundError& error) {
        throw NotFoundError(fmt::format("{}: {}", model.string(), error.what()));
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(fmt::format("{}: {}", model.string(), error.what()));
    }
}

Frame render(const Node& node, const PictureOptions& options) {
    Renderer renderer(options.device);
    return render(renderer, node, options);
}

Frame render(Renderer& renderer, const Node& node, const PictureOptions& options) {
    if (!options.animation && !options.variant) {
        return render_as_it_is(renderer, node, options);
    }
    const std::shared_ptr<Model> copy =
        as_model(node, options.variant ? "variant" : "animation").detached_copy();
    stage(*copy, options);
    return render_as_it_is(renderer, *copy, options);
}

std::shared_ptr<Environment> parse_environment(const std::string& text) {
    if (text == "none") {
        return nullptr;
    }
    return text == "studio" ? Environment::studio() : Environment::load(text);
}

} // namespace burnish
