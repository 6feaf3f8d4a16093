#pragma once

#include "ground.hpp"
#include "viewer/orbit.hpp"
#include "viewer/overlay.hpp"
#include "viewer/switches.hpp"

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

    /// An id that no node has selects nothing.
    void select_by_id(std::uint32_t id);
    /// Frames the selection, or all, over the whole of the chosen animation.
    void frame();
    /// Plays or pauses. If no animation is chosen, it plays the first.
    void toggle_playing();
    void toggle(const Switch& which);
    /// The edges that are drawn are those sharper than this, in degrees.
    float crease_angle() const { return crease_angle_; }
    void set_crease_angle(float degrees);
    /// Moves the clock on, if it plays.
    void advance(float seconds);
    /// Brings the scene and the camera in line with the clock and the user's choices.
    void apply_choices();

    std::string name() const;
    /// Null until something is shown.
    const std::shared_ptr<Node>& subject() const { return subject_; }
    /// Null if the subject is another kind of node.
    Model* model() const { return dynamic_cast<Model*>(subject_.get()); }
    const std::shared_ptr<Node>& selected() const { return selected_; }

    const Switches& switches() const { return switches_; }
    /// Each lies under the subject's whole motion, and is empty while it is switched off.
    std::optional<Grid> grid();
    std::shared_ptr<Ground> ground();

    /// Runs `action`. What it throws becomes the message.
    void attempt(const std::function<void()>& action);

    Surroundings surroundings;
    RenderOptions render;
    Orbit orbit;
    /// What the camera frames, and frames again for another animation. Null once the user has panned or
    /// zoomed.
    std::shared_ptr<const Node> framed;
    int camera = no_choice;
    int variant = no_choice;
    int animation = no_choice;
    bool is_playing = false;

    std::string message;
    bool is_error = false;
    bool is_stale = true; ///< Whether the picture must be drawn again.

private:
    /// What follows from the subject's size and place. Each member is empty until it is needed.
    struct Extent {
        std::shared_ptr<const Node> bounds;
        std::optional<Grid> grid;
        std::shared_ptr<Ground> ground;
    };

    void start_from(const PictureOptions& options);
    void replace_subject(std::shared_ptr<Node> subject);
    /// Turns the subject from Z up to Y up, or back.
    void turn_subject(bool from_z_up);
    void apply_pose(Model& model);
    /// Geometry that bounds the node over the whole of the chosen animation.
    std::shared_ptr<const Node> motion_bounds_of(const Node& node);
    const Node& subject_bounds();
    void frame_again();
    /// Sets the edges, and the sizes of lines and points. A point cloud's size suits the present view.
    void update_render_mode();

    std::filesystem::path file_;
    std::shared_ptr<Node> subject_;
    std::shared_ptr<Node> selected_;
    Switches switches_;
    bool loads_z_up_; ///< Whether subjects arrive already turned.
    std::optional<float> point_size_;
    std::optional<float> line_width_;
    float crease_angle_;
    RenderState own_state_; ///< The subject's, without the viewer's render mode.
    Extent extent_;
    float margin_ = FrameOptions().margin;
    int framed_animation_ = no_choice;
    int shown_variant_ = no_choice;
    std::pair<int, float> shown_pose_{no_choice, 0};
};

} // namespace burnish::viewer
