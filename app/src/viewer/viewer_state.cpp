#include "viewer/viewer_state.hpp"

#include "staging.hpp"
#include "viewpoint.hpp"

#include <burnish/core/detail/files.hpp>
#include <burnish/core/detail/in_place.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/core/surface_attribs.hpp>
#include <burnish/gltf/save.hpp>
#include <burnish/shading/presets.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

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
    : render(options.render), load_(options.load), meters_lit_models_(options.meters_lit_models) {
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
    selected_ = nullptr;
    shown_variant_ = shown_pose_.first = no_choice;
    message = model() ? fmt::format("{}", fmt::join(model()->get_warnings(), "\n")) : "";
    is_error = false;
    is_stale = true;
}

void ViewerState::load_model(const fs::path& path) {
    const std::shared_ptr<Model> loaded = load(path, load_);
    watch_ = FileWatch(path);
    path_ = path;
    name_ = path.filename().string();
    replace_subject(loaded);
}

void ViewerState::open(const fs::path& path) {
    if (std::set<std::string>{".hdr", ".exr", ".png", ".jpg", ".jpeg", ".webp"}.contains(
            detail::lower_case_suffix(path))) {
        surroundings.environment = Environment::load(path);
        const std::vector<std::string>& warnings = surroundings.environment->get_warnings();
        message = warnings.empty() ? fmt::format("Lit by {}", path.filename().string()) : warnings.front();
        is_error = false;
        is_stale = true;
        return;
    }
    load_model(path);
    camera = variant = animation = no_choice;
    render.auto_exposure = meters_lit_models_ ? !model()->get_lights().empty() : render.auto_exposure;
    orbit.take_from(*make_camera(*subject_, {}, render.size), *subject_);
}

void ViewerState::show(const Node& node) {
    const std::shared_ptr<Node> copy = detail::clone_in_place(node);
    name_ = node.get_name().empty() ? "scene" : node.get_name();
    replace_subject(copy);
}

void ViewerState::start_from(const PictureOptions& options) {
    surroundings = surroundings_for(*subject_, options);
    if (!options.load.lights) {
        change_file_lights(*subject_, options);
    }
    if (model() && options.variant) {
        variant = model()->find_variant(*options.variant);
    }
    if (model() && options.animation) {
        animation = model()->find_animation(*options.animation).index;
        is_playing = !options.time;
    }
    advance(0);
    orbit.take_from(*make_camera(*subject_, options.viewpoint, render.size), *subject_);
}

void ViewerState::reload() {
    load_model(fs::path(path_));
    const auto keep_if_in = [](int& choice, const auto& list) {
        choice = choice < std::ssize(list) ? choice : no_choice;
    };
    keep_if_in(camera, model()->get_cameras());
    keep_if_in(variant, model()->get_variants());
    keep_if_in(animation, model()->get_animations());
}

fs::path ViewerState::unused_path(std::string_view suffix) const {
    const std::string stem = path_.empty() ? "scene" : path_.stem().string();
    for (int number = 1;; ++number) {
        if (fs::path path = fmt::format("{}-{}{}", stem, number, suffix); !fs::exists(path)) {
            return path;
        }
    }
}

void ViewerState::save() {
    const std::shared_ptr<Node> selection = selected_;
    select(nullptr);
    const std::shared_ptr<Node> copy = subject_->clone();
    select(selection);
    const fs::path path = unused_path(".glb");
    message = fmt::format("Saved {}\n{}", path.string(), fmt::join(burnish::save(*copy, path), "\n"));
    is_error = false;
}

void ViewerState::select(std::shared_ptr<Node> node) {
    if (selected_) {
        selected_->clear_attrib<ShellAttrib>();
    }
    selected_ = std::move(node);
    if (selected_) {
        // The highlight is faint, so that the material below it can still be judged.
        selected_->set_attrib(presets::highlight({1, 0.4f, 0.03f, 1}, 0.025f).get_attrib<ShellAttrib>());
    }
    is_stale = true;
}

void ViewerState::select_by_id(std::uint32_t id) {
    const std::vector<std::shared_ptr<Node>> nodes = subject_->walk();
    const auto found = std::ranges::find(nodes, id, &Node::get_id);
    select(found == nodes.end() ? nullptr : *found);
}

void ViewerState::frame() {
    orbit.frame(selected_ ? *selected_ : *subject_, render.size.value_or(1));
    camera = no_choice;
    is_stale = true;
}

void ViewerState::advance(float seconds) {
    Model* const shown = model();
    if (is_playing) {
        const float duration =
            shown && animation != no_choice ? shown->find_animation(animation).duration : 0;
        render.time = duration > 0 ? std::fmod(render.time + seconds, duration) : render.time + seconds;
        is_stale = true;
    }
    if (!shown) {
        return;
    }
    if (std::exchange(shown_variant_, variant) != variant) {
        variant == no_choice ? shown->clear_variant() : shown->set_variant(variant);
        select(selected_);
    }
    if (const std::pair pose(animation, render.time); std::exchange(shown_pose_, pose) != pose) {
        animation == no_choice ? shown->clear_pose() : shown->pose(animation, render.time);
    }
    if (camera != no_choice && is_stale) {
        orbit.take_from(*shown->find_camera(camera), *shown);
    }
}

} // namespace burnish::viewer
