#include "settings.hpp"

#include "staging.hpp"
#include "stamps.hpp"

#include <set>

namespace burnish {
namespace {

void add_path_settings(Json& json, const RenderOptions& render) {
    const RenderOptions defaults;
    if (render.passes != defaults.passes) {
        json["passes"] = render.passes;
    }
    if (render.bounces != defaults.bounces) {
        json["bounces"] = render.bounces;
    }
    if (render.denoise != defaults.denoise) {
        json["denoise"] = to_string(render.denoise);
    }
    if (render.seed != defaults.seed) {
        json["seed"] = render.seed;
    }
}

Json render_settings_of(const PictureOptions& options) {
    const RenderOptions& render = options.render;
    Json json = Json::object();
    if (options.size_from_camera) {
        json["size"] = "camera";
    } else if (render.size) {
        json["size"] = {render.size->width, render.size->height};
    }
    for (const Output output : std::set(render.outputs.begin(), render.outputs.end())) {
        json["outputs"].push_back(to_string(output));
    }
    json["quality"] = to_string(render.quality);
    json["tone_mapping"] = to_string(render.tone_mapping);
    if (!options.meters_lit_models || render.exposure != 1) {
        json["exposure"] = numbers_of(render.exposure);
    }
    if (render.auto_exposure) {
        json["auto_exposure"] = true;
    }
    add_path_settings(json, render);
    if (render.method != Method::AUTO) {
        json["method"] = to_string(render.method);
    }
    if (render.ambient_occlusion) {
        json["ambient_occlusion"] =
            render.ambient_occlusion_reach ? numbers_of(*render.ambient_occlusion_reach) : Json(true);
    }
    if (render.label_alpha != RenderOptions().label_alpha) {
        json["label_alpha"] = numbers_of(render.label_alpha);
    }
    if (render.bloom > 0) {
        json["bloom"] = numbers_of(render.bloom);
    }
    return json;
}

void add_sequence_settings(Json& json, const PictureOptions& options) {
    if (const int count = frame_count(options); count > 0) {
        json[options.turntable > 0 ? "turntable" : options.views > 0 ? "views" : "frames"] = count;
    }
    if (options.normalize) {
        json["normalize"] = true;
    }
    if (options.nerf) {
        json["nerf"] = true;
    }
    if (options.turn != Turn::CAMERA) {
        json["turn"] = to_string(options.turn);
    }
}

Json optics_of(const Camera& camera) {
    const Lens& lens = camera.get_lens();
    if (lens.model == LensModel::PINHOLE) {
        return numbers_of(camera.projection_matrix());
    }
    return {to_string(lens.model), lens.distortion, numbers_of(glm::mat3(lens.window(lens.default_size()))),
            lens.near.value_or(0), lens.far.value_or(0)};
}

void add_surroundings(Json& json, const PictureOptions& options) {
    if (options.background && options.background->image) {
        const Image photo = options.background->image->get_image()->get_pixels();
        json["background"] = {digest_of(photo.bytes()), photo.get_size().width};
    } else if (options.background) {
        json["background"] = options.background->shows_environment ? Json("environment")
                                                                   : numbers_of(options.background->color);
    }
    if (const std::shared_ptr<Environment> sky = surroundings_for(*Node::create(), options).environment) {
        const std::string image =
            sky->get_image() == studio_image() ? "studio" : digest_of(sky->get_image()->get_pixels().bytes());
        json["environment"] = {image, numbers_of(sky->get_intensity()), numbers_of(sky->get_rotation())};
    }
}

} // namespace

Json settings_of(const PictureOptions& options) {
    Json json = render_settings_of(options);
    const auto add = [&]<class T>(const char* name, const std::optional<T>& value) {
        if constexpr (std::is_same_v<T, NameOrIndex>) {
            if (value) {
                json[name] = value->index() == 0 ? std::to_string(std::get<0>(*value)) : std::get<1>(*value);
            }
        } else if (value) {
            json[name] = numbers_of(*value);
        }
    };
    const Viewpoint& view = options.viewpoint;
    if (options.ground) {
        json["ground"] = true;
    }
    add("eye", view.eye);
    add("target", view.target);
    if (view.origin != glm::dvec3(0)) {
        json["origin"] = {view.origin.x, view.origin.y, view.origin.z};
    }
    add("orbit", view.orbit);
    add("fov", view.fov);
    add("margin", view.margin);
    add("camera", view.file_camera);
    if (view.camera) {
        json["camera"] = {numbers_of(view.camera->get_world_matrix()), optics_of(*view.camera)};
    }
    const Lens lens = view.camera ? view.camera->get_lens() : Lens();
    if (const float aperture = view.aperture.value_or(lens.aperture); aperture > 0) {
        json["aperture"] = numbers_of(aperture);
        add("focus_distance",
            view.camera ? view.focus_distance.value_or(lens.focus_distance) : view.focus_distance);
    }
    add("point_size", options.point_size);
    add("line_width", options.line_width);
    add("edges", options.edges);
    add("animation", options.animation);
    add("time", options.time);
    add("fps", options.fps);
    add("variant", options.variant);
    add("scene", options.load.scene);
    add_sequence_settings(json, options);
    if (options.all_variants) {
        json["all_variants"] = true;
    }
    if (!options.load.lights) {
        json["lights"] = false;
    }
    if (options.load.up) {
        json["up"] = to_string(*options.load.up);
    }
    add_surroundings(json, options);
    return json;
}

} // namespace burnish
