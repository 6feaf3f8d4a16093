#include "staging.hpp"

#include "blank_picture.hpp"
#include "ground.hpp"
#include "sequence.hpp"
#include "viewpoint.hpp"

#include <burnish/core/detail/require.hpp>
#include <burnish/render/detail/frame_coverage.hpp>

#include <algorithm>

namespace burnish {
namespace {

std::vector<std::shared_ptr<Light>> file_lights(const Node& root) {
    std::vector<std::shared_ptr<Light>> lights;
    for (const Node* node : nodes_of(root)) {
        if (const auto* model = dynamic_cast<const Model*>(node)) {
            std::ranges::copy(model->get_lights(), std::back_inserter(lights));
        }
    }
    return lights;
}

RenderOptions render_options_for(const Node& node, const PictureOptions& options) {
    RenderOptions render = options.render;
    const auto* model = dynamic_cast<const Model*>(&node);
    render.auto_exposure |=
        options.meters_lit_models && options.load.lights && model && !model->get_lights().empty();
    render.size = picture_size(node, options);
    if (frame_count(options) > 0) {
        render.on_scene_released = nullptr; // The scene is read for every frame.
    }
    return render;
}

/// A framed picture leaves room for the ground's shadow.
Viewpoint viewpoint_for(const PictureOptions& options) {
    Viewpoint viewpoint = options.viewpoint;
    if (options.ground && !viewpoint.camera && !viewpoint.file_camera && !viewpoint.eye) {
        viewpoint.margin = viewpoint.margin.value_or(0.14f);
    }
    return viewpoint;
}

/// glTF cannot say which lights cast shadows. They all do in a picture that is meant to have shadows.
bool file_lights_cast(const PictureOptions& options) {
    return options.render.quality == Quality::BEST || options.ground;
}

void set_up_model(Model* model, const PictureOptions& options) {
    detail::require(model || (!options.animation && !options.variant && !options.all_variants),
                    "an animation or a variant needs a model");
    if (model && options.variant) {
        model->set_variant(*options.variant);
    }
    if (model && changes_file_lights(*model, options)) {
        change_file_lights(*model, options);
    }
}

std::optional<std::string> check_for_blank(Renderer& renderer, const Node& node,
                                           const Surroundings& surroundings, const DrawnView& view,
                                           const PictureOptions& options) {
    if (surely_shows_model(view.frame, surroundings.background)) {
        return std::nullopt;
    }
    const std::shared_ptr<void> lock = options.lock_scene ? options.lock_scene() : nullptr;
    return explain_blank_picture(renderer, node, surroundings, view, options.render.time);
}

} // namespace

Surroundings surroundings_for(const Node& node, const PictureOptions& options) {
    const auto* scene = dynamic_cast<const Scene*>(&node);
    Surroundings surroundings = scene ? scene->get_surroundings() : Surroundings();
    surroundings.environment = options.environment.value_or(surroundings.environment);
    if (std::shared_ptr<Environment>& sky = surroundings.environment) {
        sky = sky->clone();
        sky->set_rotation(options.environment_rotation.value_or(sky->get_rotation()));
        sky->set_intensity(options.environment_intensity.value_or(sky->get_intensity()));
    }
    surroundings.background = options.background.value_or(surroundings.background);
    return surroundings;
}

std::vector<const Node*> nodes_of(const Node& root) {
    std::vector<const Node*> nodes{&root};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        for (const Node* child = nodes[i]->first_child_link(); child; child = child->next_sibling_link()) {
            nodes.push_back(child);
        }
    }
    return nodes;
}

std::vector<std::shared_ptr<Light>> shadowless_file_lights(const Node& root) {
    std::vector<std::shared_ptr<Light>> lights = file_lights(root);
    std::erase_if(lights, [](const std::shared_ptr<Light>& light) { return light->get_casts_shadow(); });
    return lights;
}

void set_cast_shadows(const std::vector<std::shared_ptr<Light>>& lights, bool cast_shadows) {
    for (const std::shared_ptr<Light>& light : lights) {
        light->set_casts_shadow(cast_shadows);
    }
}

bool changes_file_lights(const Node& root, const PictureOptions& options) {
    return options.load.lights ? file_lights_cast(options) && !shadowless_file_lights(root).empty()
                               : !file_lights(root).empty();
}

void change_file_lights(Node& root, const PictureOptions& options) {
    for (const std::shared_ptr<Light>& light : file_lights(root)) {
        light->set_visible(light->get_visible() && options.load.lights);
        light->set_casts_shadow(light->get_casts_shadow() || file_lights_cast(options));
    }
}

std::vector<PictureOptions> for_each_variant(const Model* model, const PictureOptions& options) {
    std::vector<PictureOptions> pictures;
    for (int variant = 0; options.all_variants && model && variant < std::ssize(model->get_variants());
         ++variant) {
        PictureOptions& picture = pictures.emplace_back(options);
        picture.variant = variant;
        picture.all_variants = false;
        picture.render.on_scene_released = nullptr; // The scene is read for every variant.
    }
    return pictures.empty() ? std::vector{options} : pictures;
}

void draw_views(Renderer& renderer, const Node& node, Model* model, const PictureOptions& options,
                const std::function<void(const DrawnView&)>& take) {
    set_up_model(model, options);
    Sequence sequence(node, model, options);
    const Surroundings surroundings = surroundings_for(node, options);
    const float rotation = surroundings.environment ? surroundings.environment->get_rotation() : 0;
    const RenderOptions render = render_options_for(node, options);
    const Size size = picture_size(node, options);
    const Viewpoint viewpoint = viewpoint_for(options);
    const int count = frame_count(options);
    const std::shared_ptr<const Node> outline = count > 0 ? sequence.outline() : node.shared_from_this();
    std::optional<Ground> ground = options.ground ? std::optional<Ground>(*outline) : std::nullopt;
    std::optional<std::string> warning; // For as long as every view has been blank.
    for (int index = 0; index < std::max(count, 1); ++index) {
        sequence.pose(index);
        const std::shared_ptr<Camera> camera =
            make_camera(options.viewpoint.file_camera ? node : *outline,
                        options.views > 0 ? sequence.on_sphere(viewpoint, size, index) : viewpoint, size);
        if (options.turntable > 0) {
            sequence.turn(*camera, index);
        }
        if (surroundings.environment && options.turn == Turn::MODEL) {
            surroundings.environment->set_rotation(rotation + sequence.angle(index));
        }
        if (ground && (index == 0 || sequence.plays())) {
            ground->bake_shadow(renderer, node, render);
        }
        const Frame frame = renderer.render(ground ? *ground->under(node, *camera, size) : node, surroundings,
                                            *camera, render);
        const DrawnView view{frame, camera, index, sequence.fps()};
        take(view);
        if (options.on_picture_warning && (index == 0 || warning)) {
            warning = check_for_blank(renderer, node, surroundings, view, options);
        }
    }
    if (warning) {
        options.on_picture_warning(*warning);
    }
}

Frame take_picture(Renderer& renderer, const Node& node, Model* model, const PictureOptions& options) {
    const std::vector<PictureOptions> variants = for_each_variant(model, options);
    const bool is_batch = frame_count(options) > 0 || options.all_variants;
    const std::int64_t count = std::max(frame_count(options), 1) * std::ssize(variants);
    detail::require(count <= INT32_MAX, "the variants have too many frames for one batch");
    std::optional<Frame> picture;
    int index = 0;
    for (const PictureOptions& variant : variants) {
        draw_views(renderer, node, model, variant, [&](const DrawnView& view) {
            if (is_batch) {
                detail::FrameCoverage::add_to_batch(picture, static_cast<int>(count), index++, view.frame);
            } else {
                picture = view.frame;
            }
        });
    }
    return *picture; // NOLINT(bugprone-unchecked-optional-access): there is at least one view
}

} // namespace burnish
