#pragma once

#include "viewer/background_task.hpp"
#include "viewer/file_watch.hpp"
#include "viewer/viewer_state.hpp"

namespace burnish::viewer {

/// The files that the viewer steps through. They are read on other threads, and again when they change.
class Playlist {
public:
    /// Starts to load the first model. Throws for an input that is missing, or a folder without a model.
    Playlist(const std::vector<std::filesystem::path>& inputs, PictureOptions options);

    /// Models and folders replace the list, and a picture becomes the environment.
    void open_dropped(const std::vector<std::filesystem::path>& paths);
    /// Moves by that many files, and wraps around.
    void step(int count);

    /// Starts any load that is due, and returns whether the window has something new to show.
    bool poll();
    /// Hands finished loads to the state, and a failure as its message. If the viewer was started on one
    /// file, which fails, it throws.
    void deliver(ViewerState& state);

    bool is_loading() const { return listing_.is_busy() || model_.is_busy() || environment_.is_busy(); }
    /// What the latest load reads.
    const std::string& loading_name() const { return loading_name_; }
    int size() const { return static_cast<int>(files_.size()); }
    int index() const { return index_; }

private:
    struct LoadedFile {
        std::filesystem::path path;
        std::shared_ptr<Model> model{};
        FileWatch watch{};
    };
    enum class Reason : std::uint8_t { ONLY_INPUT, CHOSEN, CHANGED };

    /// Starts to load those as the environment, and returns the other paths.
    std::vector<std::filesystem::path> take_pictures(const std::vector<std::filesystem::path>& paths);
    void start_load(const std::filesystem::path& path, Reason reason);
    void take_listing();
    void take_model(ViewerState& state);

    PictureOptions options_; ///< How each model starts.
    std::vector<std::filesystem::path> files_;
    int index_ = 0;
    std::filesystem::path shown_;
    FileWatch watch_; ///< On `shown_`, and the files that it names.
    Reason reason_ = Reason::CHOSEN;
    std::string loading_name_;
    BackgroundTask<std::vector<std::filesystem::path>> listing_;
    BackgroundTask<LoadedFile> model_;
    BackgroundTask<std::shared_ptr<Environment>> environment_;
};

} // namespace burnish::viewer
