// The viewer's loop: input edits the `ViewerState`, the `ProgressiveRenderer` draws that, and the `Screen`
// shows the result.
#include <burnish/app/viewer.hpp>

#include "staging.hpp"
#include "viewer/gui.hpp"
#include "viewer/heads_up.hpp"
#include "viewer/panel.hpp"
#include "viewer/progressive_renderer.hpp"

#include <burnish/core/detail/in_place.hpp>

#include <fmt/format.h>

namespace burnish {
namespace viewer {
namespace {

using Clock = std::chrono::steady_clock;

class Viewer {
public:
    Viewer(const std::vector<std::filesystem::path>& inputs, const ViewerOptions& options)
        : options_(options), playlist_(inputs, options.picture), screen_(window_size(options), "Burnish"),
          state_(options.picture, picture_area()),
          renderer_(options.picture.device, [this] { return lock_scene(); }, [this] { screen_.wake(); }) {}

    void show(const Node& node) {
        const std::shared_ptr<void> lock = lock_scene();
        const std::shared_ptr<Node> copy = detail::clone_in_place(node);
        state_.surroundings = surroundings_for(*copy, options_.picture);
        state_.show(copy, {}, options_.picture);
    }

    void run() {
        constexpr int settling_frames = 3; // ImGui's layout uses the previous frame's measurements.
        for (int frames_due = settling_frames; !screen_.is_closing() && !is_closing_;) {
            const double poll_interval = playlist_.is_loading() ? 0.02 : 0.25;
            if (screen_.wait(frames_due > 0 ? 0 : poll_interval) || playlist_.poll()) {
                frames_due = settling_frames;
            }
            if (options_.on_idle) {
                options_.on_idle();
            }
            if (frames_due > 0) {
                --frames_due;
                screen_.present(make_frame());
            }
        }
    }

private:
    static Size window_size(const ViewerOptions& options) {
        const Size picture = options.picture.render.size.value_or(Size(880, 720));
        return {picture.width + panel_width, picture.height};
    }

    Size picture_area() const {
        const Size window = screen_.get_size();
        return {std::max(window.width - static_cast<int>(panel_width * gui_.scale()), 1), window.height};
    }

    std::shared_ptr<void> lock_scene() {
        using Locks = std::pair<std::unique_lock<std::mutex>, std::shared_ptr<void>>;
        const auto locks = std::make_shared<Locks>(std::unique_lock(scene_mutex_), nullptr);
        locks->second = options_.lock_scene ? options_.lock_scene() : nullptr;
        return locks;
    }

    std::vector<detail::UiDrawCommand> make_frame() {
        const std::shared_ptr<void> lock = lock_scene();
        const Clock::time_point now = Clock::now();
        const float seconds = std::chrono::duration<float>(now - std::exchange(last_frame_, now)).count();
        const bool was_playing = state_.is_playing;
        const Size area = picture_area();
        screen_.read(input_, true);
        take_result();
        playlist_.deliver(state_);
        gui_.begin(input_, screen_.get_size(), seconds);
        panel_.draw(state_, playlist_, area.width, statistics());
        state_.attempt([&] {
            follow_mouse(area);
            follow_keys();
            state_.advance(was_playing ? seconds : 0);
        });
        // A picture and its overlay read the scene one after the other, so the pose must wait for both.
        if (!state_.is_playing || renderer_.has_answered()) {
            state_.attempt([&] {
                state_.apply_choices();
                request_picture(area);
            });
        }
        draw_heads_up(area);
        screen_.set_title(title());

        std::vector<detail::UiDrawCommand> commands;
        for (const Image& layer : {shown_.picture, overlay_}) {
            if (!layer.empty()) {
                commands.push_back(detail::UiDrawCommand::fitted(layer, area));
            }
        }
        gui_.end(commands);
        return commands;
    }

    /// The picture of the model before stays until the first of the new one, whose shaders may take seconds.
    bool shows_subject() const {
        return state_.subject() && shown_.root_serial == state_.subject()->get_serial();
    }

    /// What the user is waiting for, if anything.
    std::string activity() const {
        if (playlist_.is_loading()) {
            return fmt::format("Loading {}", playlist_.loading_name());
        }
        return state_.subject() && !shows_subject() && !state_.is_error
                   ? fmt::format("Drawing {}", state_.name())
                   : "";
    }

    void draw_heads_up(Size area) {
        if (state_.switches().axes) {
            draw_axes(state_.orbit.camera(), area);
        }
        if (guides_.grid) {
            draw_grid_scale(*guides_.grid, area);
        }
        draw_message(state_, activity(), area);
        if (panel_.shows_help) {
            draw_help(panel_.shows_help);
        }
    }

    void take_result() {
        const ProgressiveRenderer::Result result = renderer_.take_result();
        if (!result.picture.empty()) {
            shown_ = result;
        }
        if (result.overlay) {
            overlay_ = *result.overlay;
            shown_.stats.programs_compiled = result.stats.programs_compiled;
        }
        if (result.picked_id) {
            state_.select_by_id(*result.picked_id);
            panel_.open(state_.selected() ? Panel::Tab::MATERIAL : Panel::Tab::VIEW);
        }
        if (!result.problem.empty()) {
            state_.message = result.problem;
            state_.is_error = true;
        }
    }

    void request_picture(Size area) {
        const Lens& lens = state_.orbit.camera().get_lens();
        const Size size = lens.calibration ? lens.default_size() : area;
        state_.is_stale |= std::exchange(state_.render.size, size) != size;
        const ProgressiveRenderer::Guides guides{state_.selected(), state_.grid(), gui_.scale()};
        if (!state_.subject() || (!state_.is_stale && guides == guides_)) {
            return;
        }
        revision_ += std::exchange(state_.is_stale, false) ? 1 : 0;
        guides_ = guides;
        renderer_.request({state_.subject(), state_.surroundings,
                           std::static_pointer_cast<Camera>(state_.orbit.camera().clone()), state_.render,
                           state_.ground(), state_.switches().refines, guides, revision_});
    }

    void follow_mouse(Size area) {
        const bool is_held = input_.keys.contains("mouse_left");
        if (input_.pressed.contains("mouse_left")) {
            travel_ = 0;
        }
        const bool was_held = std::exchange(is_dragging_, is_held && !ImGui::GetIO().WantCaptureMouse);
        if (ImGui::GetIO().WantCaptureMouse || shown_.picture.empty()) {
            return;
        }
        travel_ += glm::length(input_.mouse_motion);
        const bool is_click = travel_ < 4 * gui_.scale();
        if (was_held && !is_held && is_click && shows_subject()) {
            renderer_.pick(input_.mouse / glm::vec2(area.width, area.height));
        }
        const glm::vec2 motion = input_.mouse_motion / static_cast<float>(area.height);
        const bool pans = input_.keys.contains("mouse_right") || input_.keys.contains("mouse_middle") ||
                          (is_held && input_.keys.contains("shift"));
        if (input_.scroll != 0) {
            state_.orbit.zoom(input_.scroll);
            state_.framed = nullptr;
        } else if (pans && motion != glm::vec2(0)) {
            state_.orbit.pan(motion, state_.render.size.value_or(1));
            state_.framed = nullptr;
        } else if (is_held && !is_click && motion != glm::vec2(0)) {
            state_.orbit.turn(motion);
        } else {
            return;
        }
        state_.camera = no_choice;
        state_.is_stale = true;
    }

    void follow_keys() {
        for (const Switch& each : switch_table) {
            if (input_.pressed.contains(each.key) && !input_.keys.contains("ctrl")) {
                state_.toggle(each);
            }
        }
        if (input_.pressed.contains("h") || input_.pressed.contains("f1")) {
            panel_.shows_help = !panel_.shows_help;
        }
        if (input_.pressed.contains("escape")) {
            is_closing_ = !std::exchange(panel_.shows_help, false);
        }
        if (input_.pressed.contains("f")) {
            state_.frame();
        }
        if (input_.pressed.contains("space")) {
            state_.toggle_playing();
        }
        if (input_.pressed.contains("s") && input_.keys.contains("ctrl")) {
            state_.save();
        }
        if (input_.pressed.contains("p") && shows_subject()) {
            const std::filesystem::path path = state_.unused_path(".png");
            save_image(shown_.picture, path);
            state_.message = fmt::format("Saved {}", path.string());
            state_.is_error = false;
        }
        if (input_.pressed.contains("right") || input_.pressed.contains("left")) {
            playlist_.step(input_.pressed.contains("right") ? 1 : -1);
        }
        playlist_.open_dropped(input_.dropped);
    }

    std::string statistics() const {
        const RenderStats& stats = shown_.stats;
        return fmt::format("{}: {:.0f} ms\n{} draws, {} triangles\n{} programs, {:.0f} MB\n{}",
                           shown_.quality, 1000 * shown_.seconds, stats.draw_calls, stats.triangles,
                           stats.programs_compiled, static_cast<double>(stats.gpu_bytes) / 1e6,
                           renderer_.driver());
    }

    std::string progress() const {
        if (playlist_.is_loading()) {
            return "loading";
        }
        if (!state_.subject()) {
            return "empty";
        }
        return fmt::format("{}, {} programs", shows_subject() ? shown_.quality : "starting",
                           shown_.stats.programs_compiled);
    }

    std::string title() const {
        return fmt::format(
            "{}{}{}{} - {} - Burnish",
            playlist_.size() > 1 ? fmt::format("[{}/{}] ", playlist_.index() + 1, playlist_.size()) : "",
            state_.name(), state_.selected() ? " / " + name_of(*state_.selected()) : "",
            state_.is_error ? " (error)" : "", progress());
    }

    const ViewerOptions& options_;
    Playlist playlist_; ///< It outlives the window, which can then close during a load.
    detail::Screen screen_;
    Gui gui_{screen_.get_scale()};
    std::mutex scene_mutex_;
    ViewerState state_;
    ProgressiveRenderer renderer_;
    Panel panel_;
    ProgressiveRenderer::Result shown_;
    Image overlay_;
    // Of the last request.
    ProgressiveRenderer::Guides guides_;
    std::uint64_t revision_ = 0;

    Input input_;
    bool is_closing_ = false;
    bool is_dragging_ = false;
    float travel_ = 0; ///< Pixels that the mouse has moved since its button went down.
    Clock::time_point last_frame_ = Clock::now();
};

} // namespace
} // namespace viewer

void view_files(const std::vector<std::filesystem::path>& inputs, const ViewerOptions& options) {
    viewer::Viewer(inputs, options).run();
}

void view(const std::filesystem::path& model, const ViewerOptions& options) { view_files({model}, options); }

void view(const Node& node, const ViewerOptions& options) {
    viewer::Viewer window({}, options);
    window.show(node);
    window.run();
}

} // namespace burnish
