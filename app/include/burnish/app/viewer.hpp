#pragma once
/// The viewer of `burnish view`. docs/viewer.md has its controls.

#include <burnish/app/picture.hpp>

namespace burnish {

struct ViewerOptions {
    /// The initial settings. The size is that of the picture beside the panel. The quality, outputs and
    /// frames are not read.
    PictureOptions picture{};
    /// Called several times a second on the caller's thread. If it throws, the viewer closes with that
    /// exception.
    std::function<void()> on_idle{};
    /// For when other threads edit the node's meshes or materials: takes their lock, and holds it until the
    /// result is destroyed. It is called from two threads.
    std::function<std::shared_ptr<void>()> lock_scene{};
};

/// Each returns when the window is closed, and throws `DeviceError` if there is no display. A file is loaded
/// again when it changes, and a folder stands for all the models below it.
void view(const std::filesystem::path& model, const ViewerOptions& options = {});
/// Steps through files and folders. With none it starts empty, and waits for a file to be dropped on it.
void view_files(const std::vector<std::filesystem::path>& inputs = {}, const ViewerOptions& options = {});
/// It shows a copy of the subtree. Materials are shared, so the panel's edits to them stay.
void view(const Node& node, const ViewerOptions& options = {});

} // namespace burnish
