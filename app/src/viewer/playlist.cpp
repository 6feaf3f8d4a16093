#include "viewer/playlist.hpp"

#include "folder_walk.hpp"

#include <burnish/core/detail/files.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace burnish::viewer {

namespace fs = std::filesystem;

namespace {

bool is_picture_file(const fs::path& path) {
    return std::set<std::string>{".hdr", ".exr", ".png", ".jpg", ".jpeg", ".webp"}.contains(
        detail::lower_case_suffix(path));
}

/// The inputs, with each folder replaced by the models below it.
std::vector<fs::path> list_models(const std::vector<fs::path>& inputs) {
    std::vector<fs::path> models;
    for (const fs::path& input : inputs) {
        std::error_code error;
        const bool is_folder = fs::is_directory(input, error);
        if (error) {
            throw fs::filesystem_error("cannot read", input, error);
        }
        const std::size_t count = models.size();
        if (is_folder) {
            std::ranges::copy_if(files_below(input), std::back_inserter(models), is_model_file);
        } else {
            models.push_back(input);
        }
        if (models.size() == count) {
            throw std::invalid_argument(fmt::format("{} holds no model", input.string()));
        }
    }
    return models;
}

} // namespace

Playlist::Playlist(const std::vector<fs::path>& inputs, PictureOptions options)
    : options_(std::move(options)) {
    files_ = list_models(take_pictures(inputs));
    if (!files_.empty()) {
        start_load(files_.front(), files_.size() == 1 ? Reason::ONLY_INPUT : Reason::CHOSEN);
    }
}

std::vector<fs::path> Playlist::take_pictures(const std::vector<fs::path>& paths) {
    std::vector<fs::path> inputs;
    for (const fs::path& path : paths) {
        loading_name_ = path.filename().string();
        if (is_picture_file(path)) {
            environment_.start([path] { return Environment::load(path); });
        } else {
            inputs.push_back(path);
        }
    }
    return inputs;
}

void Playlist::open_dropped(const std::vector<fs::path>& paths) {
    if (const std::vector<fs::path> inputs = take_pictures(paths); !inputs.empty()) {
        listing_.start([inputs] { return list_models(inputs); });
    }
}

void Playlist::step(int count) {
    if (size() > 1) {
        index_ = (index_ + count % size() + size()) % size();
        start_load(files_[index_], Reason::CHOSEN);
    }
}

void Playlist::start_load(const fs::path& path, Reason reason) {
    reason_ = reason;
    loading_name_ = path.filename().string();
    model_.start([path, options = options_.load] {
        LoadedFile file{path};
        file.watch.add(path); // Before the load, so that a write during it is noticed.
        const detail::LoadedModel loaded = detail::load_with_uris(path, options);
        file.model = loaded.model;
        for (const fs::path& resource : detail::locate_uris(path, loaded.uris)) {
            file.watch.add(resource);
        }
        return file;
    });
}

bool Playlist::poll() {
    if (!is_loading() && watch_.has_changed()) {
        start_load(shown_, Reason::CHANGED);
        return true;
    }
    return listing_.poll() || model_.poll() || environment_.poll();
}

void Playlist::deliver(ViewerState& state) {
    if (listing_.poll()) {
        state.attempt([&] { take_listing(); });
    }
    if (environment_.poll()) {
        state.attempt([&] { state.light_with(environment_.take()); });
    }
    if (!model_.poll()) {
        return;
    }
    if (reason_ == Reason::ONLY_INPUT) {
        take_model(state);
    } else {
        state.attempt([&] { take_model(state); });
    }
}

void Playlist::take_listing() {
    files_ = listing_.take();
    index_ = 0;
    // These options were meant for the files that the viewer was started on.
    options_.viewpoint = {};
    options_.animation = options_.variant = options_.load.scene = std::nullopt;
    start_load(files_.front(), Reason::CHOSEN);
}

void Playlist::take_model(ViewerState& state) {
    LoadedFile file = model_.take();
    shown_ = file.path;
    watch_ = std::move(file.watch);
    if (reason_ == Reason::CHANGED) {
        state.show_reloaded(file.model);
    } else {
        state.show(file.model, file.path, options_);
    }
}

} // namespace burnish::viewer
