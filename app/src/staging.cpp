#include "staging.hpp"

#include <burnish/core/detail/in_place.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/core/posing.hpp>
#include <burnish/core/shadow_catcher.hpp>

#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace burnish {
namespace {

constexpr glm::vec2 three_quarter_view{35, 20};

std::shared_ptr<const Camera> given_camera(const Node& node, const Viewpoint& viewpoint) {
    const std::array ways{viewpoint.camera != nullptr, viewpoint.file_camera.has_value(),
                          viewpoint.eye.has_value(), viewpoint.orbit.has_value()};
    detail::require(std::ranges::count(ways, true) <= 1, "give at most one of camera, eye and orbit");
    detail::require(viewpoint.eye || !viewpoint.target, "target needs eye");
    if (!viewpoint.file_camera) {
        return viewpoint.camera;
    }
    const auto* model = dynamic_cast<const Model*>(&node);
    detail::require(model != nullptr, "a camera can be named only in a model");
    return model->find_camera(*viewpoint.file_camera);
}

/// If the subject is behind the camera, the focus stays.
void focus_on_subject(Camera& camera, const Node& node, const Viewpoint& viewpoint) {
    const glm::vec3 subject =
        viewpoint.target ? *viewpoint.target : node.bounds().value_or(Bounds()).center();
    const glm::mat4 pose = rigid_pose(camera.get_world_matrix());
    if (const float depth = glm::dot(glm::vec3(pose[3]) - subject, glm::vec3(pose[2])); depth > 0) {
        camera.set_focus_distance(depth);
    }
}

void set_depth_of_field(Camera& camera, const Node& node, const Viewpoint& viewpoint) {
    const bool has_own_focus = viewpoint.camera || camera.get_focus_distance() != Lens().focus_distance;
    camera.set_aperture(viewpoint.aperture.value_or(camera.get_aperture()));
    if (viewpoint.focus_distance) {
        camera.set_focus_distance(*viewpoint.focus_distance);
    } else if (viewpoint.aperture && !has_own_focus) {
        focus_on_subject(camera, node, viewpoint);
    }
}

/// A run of frames, in which the model may play its animation while the camera goes round it.
class Sequence {
public:
    Sequence(const Node& node, Model* model, const PictureOptions& options)
        : node_(node), options_(options), count_(frame_count(options)) {
        if (!model || !options.animation) {
            return;
        }
        model->pose(*options.animation, options.time.value_or(0));
        if (count_ > 0 && (!options.time || options.frames > 0)) {
            playing_ = model;
            duration_ = model->find_animation(*options.animation).duration;
        }
    }

    float fps() const {
        return duration_ > 0 ? std::clamp(static_cast<float>(count_) / duration_, 0.01f, 1000.0f) : 30;
    }

    /// The last frame stops one step short of the end, so that the sequence loops.
    void pose(int frame) const {
        if (playing_ && options_.animation) {
            playing_->pose(*options_.animation, options_.time.value_or(0) + duration_ * part_at(frame));
        }
    }

    /// Proxy geometry that bounds the subject over the whole sequence, for the camera to frame.
    std::shared_ptr<Node> outline() {
        std::vector<glm::vec3> corners;
        Bounds all;
        for_each_pose([&] {
            if (const std::optional<Bounds> box = node_.bounds()) {
                all.extend(*box);
            }
        });
        axis_ = options_.viewpoint.target.value_or(all.center());
        if (!all.empty()) {
            corners = options_.turntable > 0 ? lathe(all) : corners_of(all);
        }
        return Node::create("",
                            Mesh::create({.positions = std::move(corners), .mode = PrimitiveMode::POINTS}));
    }

    glm::mat4 turn(int frame) const {
        const float angle = options_.turntable > 0 ? glm::two_pi<float>() * part_at(frame) : 0;
        return glm::translate(glm::rotate(glm::translate(glm::mat4(1), axis_), angle, {0, 1, 0}), -axis_);
    }

private:
    float part_at(int frame) const { return static_cast<float>(frame) / static_cast<float>(count_); }

    void for_each_pose(const std::function<void()>& visit) const {
        for (int frame = 0; frame < (playing_ ? count_ : 1); ++frame) {
            pose(frame);
            visit();
        }
    }

    static std::vector<glm::vec3> corners_of(const Bounds& box) {
        std::vector<glm::vec3> corners(8);
        for (int i = 0; i < 8; ++i) {
            corners[i] = glm::mix(box.min, box.max, glm::bvec3(i & 1, i & 2, i & 4));
        }
        return corners;
    }

    /// Rings around the volume that the vertices sweep in a full turn.
    std::vector<glm::vec3> lathe(const Bounds& box) const {
        constexpr int bands = 64;
        constexpr int sides = 64;
        const float band_height =
            std::max((box.max.y - box.min.y) / bands, std::numeric_limits<float>::min());
        std::array<float, bands> radii{};
        for_each_pose([&] {
            visit_world_positions(node_, [&](std::span<const glm::vec3> positions) {
                for (const glm::vec3& p : positions) {
                    float& radius = radii.at(
                        static_cast<int>(std::clamp((p.y - box.min.y) / band_height, 0.0f, bands - 1.0f)));
                    radius = std::max(radius, std::hypot(p.x - axis_.x, p.z - axis_.z));
                }
            });
        });
        std::vector<glm::vec3> points;
        for (int i = 0; i < bands * sides; ++i) {
            const int band = i / sides;
            const float angle = glm::two_pi<float>() * static_cast<float>(i) / sides;
            for (const int edge : {band, band + 1}) {
                points.emplace_back(axis_.x + radii.at(band) * std::cos(angle),
                                    box.min.y + band_height * static_cast<float>(edge),
                                    axis_.z + radii.at(band) * std::sin(angle));
            }
        }
        return points;
    }

    const Node& node_;
    const PictureOptions& options_;
    int count_;
    Model* playing_ = nullptr;
    float duration_ = 0;
    glm::vec3 axis_{0};
};

void copy_view(const Frame& from, const Frame& to) {
    for (const Output output : from.get_outputs()) {
        std::ranges::copy(from.get(output).bytes(), Image(to.get(output)).bytes().begin());
    }
}

RenderOptions render_options_for(const Node& node, const PictureOptions& options) {
    RenderOptions render = options.render;
    const auto* model = dynamic_cast<const Model*>(&node);
    render.auto_exposure |= options.meters_lit_models && model && !model->get_lights().empty();
    render.quality = quality_for(options);
    return render;
}

/// The node, or a copy of it as it is now on a shadow catcher, which lies below all that `outline` holds.
std::shared_ptr<const Node> grounded(const Node& node, const Node& outline, const PictureOptions& options) {
    const std::optional<Bounds> box = options.ground ? outline.bounds() : std::nullopt;
    if (!box) {
        return node.shared_from_this();
    }
    const std::shared_ptr<Node> root = Node::create();
    root->add(detail::clone_in_place(node));
    const float reach = std::max(glm::length(box->half_size()), 1e-20f);
    root->add(ShadowCatcher::create(200 * reach))
        ->set_position({box->center().x, box->min.y - 1e-3f * reach, box->center().z});
    return root;
}

} // namespace

Surroundings surroundings_for(const Node& node, const PictureOptions& options) {
    const auto* scene = dynamic_cast<const Scene*>(&node);
    Surroundings surroundings = scene ? scene->get_surroundings() : Surroundings();
    surroundings.environment = options.environment.value_or(surroundings.environment);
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

Quality quality_for(const PictureOptions& options) {
    return options.ground && options.render.quality == Quality::GOOD ? Quality::BEST : options.render.quality;
}

std::vector<std::shared_ptr<Light>> shadowless_file_lights(const Node& root) {
    std::vector<std::shared_ptr<Light>> lights;
    for (const Node* node : nodes_of(root)) {
        if (const auto* model = dynamic_cast<const Model*>(node)) {
            std::ranges::remove_copy_if(model->get_lights(), std::back_inserter(lights),
                                        &Node::get_casts_shadow);
        }
    }
    return lights;
}

void set_cast_shadows(const std::vector<std::shared_ptr<Light>>& lights, bool cast_shadows) {
    for (const std::shared_ptr<Light>& light : lights) {
        light->set_casts_shadow(cast_shadows);
    }
}

int frame_count(const PictureOptions& options) {
    detail::require(options.turntable >= 0 && options.frames >= 0,
                    "turntable and frames must not be negative");
    detail::require(options.turntable == 0 || options.frames == 0, "give turntable or frames, and not both");
    detail::require(options.frames == 0 || options.animation, "frames needs an animation");
    return std::max(options.turntable, options.frames);
}

std::shared_ptr<Camera> make_camera(const Node& node, const Viewpoint& viewpoint, std::optional<Size> size) {
    const std::shared_ptr<const Camera> given = given_camera(node, viewpoint);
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
    set_depth_of_field(*camera, node, viewpoint);
    return camera;
}

Picture take_picture(Renderer& renderer, const Node& node, Model* model, const PictureOptions& options) {
    detail::require(model || (!options.animation && !options.variant),
                    "an animation or a variant needs a model");
    if (model && options.variant) {
        model->set_variant(*options.variant);
    }
    if (model && quality_for(options) == Quality::BEST) {
        set_cast_shadows(shadowless_file_lights(*model), true);
    }
    Sequence sequence(node, model, options);
    const Surroundings surroundings = surroundings_for(node, options);
    const int count = frame_count(options);
    if (count == 0) {
        const std::shared_ptr<Camera> camera = make_camera(node, options.viewpoint, options.render.size);
        return {renderer.render(*grounded(node, node, options), surroundings, *camera,
                                render_options_for(node, options)),
                {camera},
                sequence.fps()};
    }

    const std::shared_ptr<Node> outline = sequence.outline();
    const auto camera_at = [&](int frame) {
        std::shared_ptr<Camera> camera = make_camera(options.viewpoint.file_camera ? node : *outline,
                                                     options.viewpoint, options.render.size);
        camera->set_matrix(sequence.turn(frame) * camera->get_matrix());
        return camera;
    };
    RenderOptions each = render_options_for(node, options);
    each.size = each.size.value_or(camera_at(0)->get_lens().default_size());
    each.on_scene_released = nullptr; // The scene is read for every frame.
    Picture picture{Frame({*each.size, each.outputs, count}), {}, sequence.fps()};
    for (int frame = 0; frame < count; ++frame) {
        sequence.pose(frame);
        copy_view(renderer.render(*grounded(node, *outline, options), surroundings,
                                  *picture.cameras.emplace_back(camera_at(frame)), each),
                  picture.frame[frame]);
    }
    return picture;
}

} // namespace burnish
