#pragma once

#include "naming.hpp"
#include "nerf_transforms.hpp"
#include "staging.hpp"

#include <burnish/core/detail/animation_writer.hpp>

#include <map>

namespace burnish {

/// Writes the files of one picture, view by view. Only an .npz keeps its frames uncompressed until the end.
class PictureWriter {
public:
    PictureWriter(const std::filesystem::path& picture, const PictureOptions& options);

    void add(const DrawnView& view);
    /// Completes the files that hold all frames.
    void finish();

private:
    void add_to_whole(const PictureFile& file, const DrawnView& view);

    std::filesystem::path picture_;
    int count_;
    std::multimap<int, PictureFile> of_one_view_;
    std::vector<PictureFile> of_all_views_;
    std::map<Output, std::unique_ptr<detail::AnimationWriter>> animations_;
    std::optional<Frame> batch_;
    std::optional<std::filesystem::path> transforms_path_;
    NerfTransforms transforms_;
};

} // namespace burnish
