#pragma once

#include "viewer/file_watch.hpp"
#include "viewer/orbit.hpp"

#include <burnish/app/picture.hpp>

namespace burnish::viewer {

/// The index that selects no camera, variant or animation.
inline constexpr int no_choice = -1;

/// A node's name or, since the leaves of a model have none, that of its nearest named ancestor.
std::string name_of(const Node& node);

/// What the viewer shows, and all that its user can change. It knows no window.
class ViewerState {
public:
    ViewerState(const PictureOptions& options, Size window_size);

    /// Opens a model or an environment map. If it throws, nothing has changed.
    void open(const std::filesystem::path& path);
    void show(const Node& node);
    /// Takes the viewpoint, animation and variant of the options.
    void start_from(const PictureOptions& options);

    bool has_file_changed() { return watch_.has_changed(); }
    /// Loads the file again, and keeps the camera, variant and animation.
    void reload();
    /// Saves the subject as a new .glb in the working folder.
    void save();
    /// A name in the working folder, after the subject's, that no file has yet.
    std::filesystem::path unused_path(std::string_view suffix) const;

    /// Highlights a node, or with null nothing.
    void select(std::shared_ptr<Node> node);
    void select_by_id(std::uint32_t id);
    void frame();
    /// Advances the time by `seconds`, and applies the chosen camera, variant and animation.
    void advance(float seconds);

    const std::string& name() const { return name_; }
    const std::shared_ptr<Node>& subject() const { return subject_; }
    /// Null if the subject is another kind of node.
    Model* model() const { return dynamic_cast<Model*>(subject_.get()); }
    const std::shared_ptr<Node>& selected() const { return selected_; }

    /// Runs `action`. What it throws becomes the message.
    void attempt(const std::function<void()>& action);

    Surroundings surroundings;
    RenderOptions render;
    Orbit orbit;
    int camera = no_choice;
    int variant = no_choice;
    int animation = no_choice;
    bool is_playing = false;

    std::string message;
    bool is_error = false;
    bool is_stale = true; ///< Whether the picture must be drawn again.

private:
    void load_model(const std::filesystem::path& path);
    void replace_subject(std::shared_ptr<Node> subject);

    LoadOptions load_;
    bool meters_lit_models_;
    std::filesystem::path path_;
    FileWatch watch_;
    std::string name_;
    std::shared_ptr<Node> subject_ = Node::create();
    std::shared_ptr<Node> selected_;
    int shown_variant_ = no_choice;
    std::pair<int, float> shown_pose_{no_choice, 0};
};

} // namespace burnish::viewer
