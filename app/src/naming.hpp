#pragma once
/// Which file each picture goes to.

#include <burnish/app/files.hpp>

namespace burnish {

struct PictureFile {
    std::filesystem::path path;
    std::optional<Output> output; ///< Unset for all outputs.
    std::optional<int> frame;     ///< Unset for a still, or all frames.
    bool holds_cameras = false;   ///< It is the transforms.json of `nerf`.
};

/// For a picture `a.png`: `a.NAME.png` for each other output, as .exr if bytes cannot hold it, and
/// `a_000.png` for each frame. An .npz holds everything, and a .webp or .mp4 all frames. With `nerf`
/// the frames are `a/view_000.png` and on, beside `a/transforms.json`.
std::vector<PictureFile> files_of(const std::filesystem::path& picture, const PictureOptions& options);

struct PlannedJob : FileJob {
    std::vector<std::string> variants{}; ///< Empty without `all_variants`.
};

/// The files of all the job's variants.
std::vector<PictureFile> files_of(const PlannedJob& job, const PictureOptions& options);

/// For a picture `a.png`: `a.NAME.png` for each variant, with a name that is safe and that no other has.
/// Without variants, the picture itself.
std::vector<std::filesystem::path> variant_pictures(const std::filesystem::path& picture,
                                                    const std::vector<std::string>& variants);

struct JobPlan {
    std::vector<PlannedJob> jobs{};
    std::size_t passed_over = 0; ///< Models in folders whose formats were not asked for.
};

/// No two jobs share a file, and none overwrites an input.
JobPlan plan_jobs(const std::vector<std::filesystem::path>& inputs, const FileRunOptions& run,
                  const PictureOptions& options, const detail::UriReader& read_uris);

/// Where `is_taken` holds for one of its files, a job's `a.png` becomes `a-2.png`, or the next that is free.
void rename_taken_pictures(
    std::vector<PlannedJob>& jobs, const FileRunOptions& run, const PictureOptions& options,
    const detail::UriReader& read_uris,
    const std::function<bool(const PlannedJob&, const std::filesystem::path&)>& is_taken);

} // namespace burnish
