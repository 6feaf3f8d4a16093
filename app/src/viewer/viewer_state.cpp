#include "viewer/viewer_state.hpp"

#include "render_mode.hpp"
#include "sequence.hpp"
#include "staging.hpp"
#include "viewpoint.hpp"

#include <burnish/core/detail/precise.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/gltf/save.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace burnish::viewer {

namespace fs = std::filesystem;

std::string name_of(const Node& node) {
    const Node* named = &node;
    while (named->get_name().empty() && named->parent_link()) {
        named = named->parent_link();
    }
    return named->get_name();
}

ViewerState::ViewerState(const PictureOptions& options, Size window_size)
    : surroundings(surroundings_for(*Node::create(), options)), render(options.render),
      switches_{
          .edges = options.edges.has_value(), .ground = options.ground, .z_up = options.load.up == UpAxis::Z},
      loads_z_up_(switches_.z_up), point_size_(options.point_size), line_width_(options.line_width),
      crease_angle_(options.edges.value_or(0)) {
    detail::require(!options.size_from_camera, "a window's size is in pixels, and cannot be 'camera'");
    render.size = window_size;
    render.outputs = {Output::COLOR};
}

void ViewerState::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& error) {
        message = error.what();
        is_error = true;
    }
}

void ViewerState::replace_subject(std::shared_ptr<Node> subject) {
    subject_ = std::move(subject);
    own_state_ = subject_->get_state();
    if (switches_.z_up != loads_z_up_) {
        turn_subject(switches_.z_up);
    }
    selected_ = nullptr;
    extent_ = {};
    framed = framed ? subject_ : nullptr;
    shown_variant_ = shown_pose_.first = no_choice;
    message = model() ? fmt::format("{}", fmt::join(model()->get_warnings(), "\n")) : "";
    is_error = false;
    is_stale = true;
}

void ViewerState::show(std::shared_ptr<Node> subject, const fs::path& file, const PictureOptions& options) {
    file_ = file;
    replace_subject(std::move(subject));
    camera = variant = animation = no_choice;
    is_playing = false;
    render.time = options.render.time;
    if (!options.load.lights) {
        change_file_lights(*subject_, options);
    } else if (options.meters_lit_models) {
        render.auto_exposure = options.render.auto_exposure || (model() && !model()->get_lights().empty());
    }
    try {
        start_from(options);
    } catch (const std::exception&) {
        start_from({});
        throw;
    }
}

void ViewerState::start_from(const PictureOptions& options) {
    if (model() && options.variant) {
        variant = model()->find_variant(*options.variant);
    }
    if (model() && options.animation) {
        animation = model()->find_animation(*options.animation).index;
        is_playing = !options.time;
    }
    framed_animation_ = animation;
    apply_choices();
    const Viewpoint& view = options.viewpoint;
    orbit.take_from(*make_camera(view.file_camera ? *subject_ : subject_bounds(), view, render.size),
                    subject_bounds());
    framed = view.camera || view.file_camera || view.eye ? nullptr : subject_;
    margin_ = view.margin.value_or(FrameOptions().margin);
    update_render_mode();
}

void ViewerState::show_reloaded(const std::shared_ptr<Model>& model) {
    replace_subject(model);
    const auto keep_if_in = [](int& choice, const auto& list) {
        choice = choice < std::ssize(list) ? choice : no_choice;
    };
    keep_if_in(camera, model->get_cameras());
    keep_if_in(variant, model->get_variants());
    keep_if_in(animation, model->get_animations());
    update_render_mode();
}

void ViewerState::light_with(std::shared_ptr<Environment> environment) {
    message = fmt::format("{}", fmt::join(environment->get_warnings(), "\n"));
    surroundings.environment = std::move(environment);
    is_error = false;
    is_stale = true;
}

std::string ViewerState::name() const {
    if (!subject_) {
        return "no model";
    }
    const std::string name = file_.empty() ? subject_->get_name() : file_.filename().string();
    return name.empty() ? "scene" : name;
}

fs::path ViewerState::unused_path(std::string_view suffix) const {
    const std::string stem = file_.empty() ? "scene" : file_.stem().string();
    for (int number = 1;; ++number) {
        if (fs::path path = fmt::format("{}-{}{}", stem, number, suffix); !fs::exists(path)) {
            return path;
        }
    }
}

void ViewerState::save() {
    detail::require(subject_ != nullptr, "there is no model to save");
    const std::shared_ptr<Node> copy = subject_->clone();
    copy->set_state(own_state_);
    const fs::path path = unused_path(".glb");
    message = fmt::format("Saved {}\n{}", path.string(), fmt::join(burnish::save(*copy, path), "\n"));
    is_error = false;
}

void ViewerState::select_by_id(std::uint32_t id) {
    const std::vector<std::shared_ptr<Node>> nodes = subject_->walk();
    const auto found = std::ranges::find(nodes, id, &Node::get_id);
    selected_ = found == nodes.end() ? nullptr : *found;
}

std::shared_ptr<const Node> ViewerState::motion_bounds_of(const Node& node) {
    if (animation == no_choice) {
        return node.shared_from_this();
    }
    const PictureOptions motion{.animation = animation, .frames = 48};
    std::shared_ptr<const Node> bounds = Sequence(node, model(), motion).outline();
    model()->pose(animation, render.time);
    return bounds;
}

const Node& ViewerState::subject_bounds() {
    if (!extent_.bounds) {
        extent_.bounds = motion_bounds_of(*subject_);
    }
    return *extent_.bounds;
}

std::optional<Grid> ViewerState::grid() {
    if (!switches_.grid || !subject_ || orbit.camera().get_lens().model != LensModel::PINHOLE) {
        return std::nullopt;
    }
    if (!extent_.grid) {
        extent_.grid = Grid::under(subject_bounds());
    }
    return extent_.grid;
}

std::shared_ptr<Ground> ViewerState::ground() {
    if (!switches_.ground || !subject_) {
        return nullptr;
    }
    if (!extent_.ground) {
        extent_.ground = std::make_shared<Ground>(subject_bounds());
    }
    return extent_.ground;
}

void ViewerState::turn_subject(bool from_z_up) {
    const glm::dmat3 turn(1, 0, 0, 0, 0, -1, 0, 1, 0);
    detail::set_matrix(*subject_, glm::dmat4(from_z_up ? turn : glm::transpose(turn)) *
                                      glm::dmat4(detail::world_matrix_of(subject_.get())));
    extent_ = {};
}

void ViewerState::update_render_mode() {
    if (!subject_) {
        return;
    }
    const PictureOptions options{.point_size = point_size_,
                                 .line_width = line_width_,
                                 .edges = switches_.edges ? std::optional(crease_angle_) : std::nullopt};
    subject_->set_state(own_state_);
    if (needs_render_mode(*subject_, options)) {
        subject_->set_attrib(RenderModeAttrib::create(
            render_mode_for(*subject_, orbit.camera(), render.size.value_or(1), options)));
    }
    is_stale = true;
}

void ViewerState::set_crease_angle(float degrees) {
    crease_angle_ = degrees;
    update_render_mode();
}

void ViewerState::toggle(const Switch& which) {
    switches_.*which.value = !(switches_.*which.value);
    is_stale |= which.changes_picture;
    if (which.value == &Switches::edges) {
        update_render_mode();
    }
    if (which.value == &Switches::z_up && subject_) {
        turn_subject(switches_.z_up);
        framed = subject_;
        frame_again();
    }
}

void ViewerState::frame() {
    framed = selected_ ? selected_ : subject_;
    camera = no_choice;
    frame_again();
}

void ViewerState::frame_again() {
    if (framed && camera == no_choice) {
        orbit.frame(framed == subject_ ? subject_bounds() : *motion_bounds_of(*framed),
                    {render.size, margin_});
        update_render_mode();
    }
    is_stale = true;
}

void ViewerState::toggle_playing() {
    is_playing = !is_playing;
    if (is_playing && animation == no_choice && model() && !model()->get_animations().empty()) {
        animation = 0;
    }
}

void ViewerState::advance(float seconds) {
    if (is_playing) {
        const float duration = animation != no_choice ? model()->find_animation(animation).duration : 0;
        render.time = duration > 0 ? std::fmod(render.time + seconds, duration) : render.time + seconds;
        is_stale = true;
    }
}

void ViewerState::apply_pose(Model& model) {
    if (std::exchange(shown_variant_, variant) != variant) {
        variant == no_choice ? model.clear_variant() : model.set_variant(variant);
    }
    if (const std::pair pose(animation, render.time); std::exchange(shown_pose_, pose) != pose) {
        animation == no_choice ? model.clear_pose() : model.pose(animation, render.time);
    }
}

void ViewerState::apply_choices() {
    if (model()) {
        apply_pose(*model());
    }
    if (std::exchange(framed_animation_, animation) != animation) {
        extent_ = {};
        frame_again();
    }
    if (camera != no_choice && is_stale) {
        orbit.take_from(*model()->find_camera(camera), *subject_);
        framed = nullptr;
    }
}

} // namespace burnish::viewer
