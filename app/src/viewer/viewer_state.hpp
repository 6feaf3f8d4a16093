#pragma once

#include "viewer/orbit.hpp"

#include <burnish/app/picture.hpp>

namespace burnish::viewer {

/// The index that selects no camera, variant or animation.
inline constexpr int no_choice = -1;

/// A node's name or, since the leaves of a model have none, that of its nearest named ancestor.
std::string name_of(const Node& node);

/// What the viewer shows, and all that its user can change. It knows no window, and reads no file.
class ViewerState {
public:
    ViewerState(const PictureOptions& options, Size window_size);

    /// Takes the viewpoint, animation and variant of the options. If the subject lacks one of them, it is
    /// shown in the default view and this throws. `file` is empty for a subject that has none.
    void show(std::shared_ptr<Node> subject, const std::filesystem::path& file,
              const PictureOptions& options);
    /// Shows a newer version of the model, and keeps the camera, variant and animation.
    void show_reloaded(const std::shared_ptr<Model>& model);
    void light_with(std::shared_ptr<Environment> environment);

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

    std::string name() const;
    /// Null until something is shown.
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
    void start_from(const PictureOptions& options);
    void replace_subject(std::shared_ptr<Node> subject);

    std::filesystem::path file_;
    std::shared_ptr<Node> subject_;
    std::shared_ptr<Node> selected_;
    int shown_variant_ = no_choice;
    std::pair<int, float> shown_pose_{no_choice, 0};
};

} // namespace burnish::viewer
