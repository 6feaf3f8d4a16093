#pragma once
/// From model files to picture files. A `FileRun` plans the jobs and keeps the report, and any number of
/// `FileWorker`s do them, in threads, in processes or on other machines.

#include <burnish/app/picture.hpp>

#include <filesystem>
#include <future>
#include <memory>
#include <string>
#include <vector>

namespace burnish {

namespace detail {
/// Gives the URIs of the files that a model names, or nothing if it cannot be read.
using UriReader = std::function<std::optional<std::vector<std::string>>(const std::filesystem::path&)>;
} // namespace detail

struct FileJob {
    std::filesystem::path model;
    /// With several outputs or frames, the names of the other files follow from this one.
    std::filesystem::path picture;
};

struct FileOutcome {
    std::string error{}; ///< Empty if the job is done. It names the model.
    std::vector<std::string> warnings{};
    std::string cameras = "[]";   ///< JSON, for the report.
    std::string resources = "{}"; ///< JSON, for the report: the state of the files that the model names.
};

/// Holds one renderer for all its jobs, and serves one thread at a time.
class FileWorker {
public:
    /// The device starts in the background.
    explicit FileWorker(PictureOptions options);

    /// A failure is returned in the outcome, and is not thrown.
    FileOutcome run(const FileJob& job);

private:
    Renderer& renderer();

    PictureOptions options_;
    std::shared_ptr<std::string> device_warning_; ///< It goes with the next outcome.
    std::future<Renderer> starting_;
    std::optional<Renderer> renderer_;
};

struct FileRunOptions {
    /// A folder, or for one model a file. Folders of models are mirrored below it.
    std::filesystem::path output{};
    bool output_is_folder = true;
    std::string format = "png"; ///< png, jpg, webp, mp4, exr or npz, for names that are made up.
    /// Keeps report.jsonl in the output folder, and skips the jobs that it shows as done with these options.
    /// One folder takes one such run at a time, which holds it until its last job is recorded.
    bool keeps_report = true;
    /// Files that are never overwritten, besides the models and the files that they name.
    std::vector<std::filesystem::path> other_inputs{};
    bool all_formats = false; ///< In a folder, takes every format that `load` reads, and not only glTF.
    bool force = false;       ///< Skips no job, whatever the report shows.
};

class FileRun {
public:
    /// Each input is a model, or a folder in which every .glb and .gltf counts. Throws
    /// `std::invalid_argument`, before anything is written, if the pictures cannot all be given names that
    /// are safe, and `Error` if another run holds the output folder.
    FileRun(const std::vector<std::filesystem::path>& inputs, const FileRunOptions& run,
            const PictureOptions& picture);
    /// For Burnish's own runs, which parse no model in the process that keeps the report.
    FileRun(const std::vector<std::filesystem::path>& inputs, const FileRunOptions& run,
            const PictureOptions& picture, const detail::UriReader& read_uris);
    FileRun(FileRun&& other) noexcept;
    FileRun& operator=(FileRun&& other) noexcept;
    ~FileRun();

    /// The jobs that are not done yet. Those that failed in an earlier run come last.
    const std::vector<FileJob>& get_jobs() const;
    /// How many frames a job draws, over all its variants.
    std::size_t get_frame_count(std::size_t job) const;
    /// How many models in the folders were left out, for want of `all_formats`.
    std::size_t get_passed_over() const;
    /// Adds a job's outcome to the report. It is thread-safe.
    void record(std::size_t job, const FileOutcome& outcome);
    /// The report's line for each model that is done or has failed, in the order of the inputs.
    std::vector<std::string> get_results() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace burnish
