#include "commands.hpp"

#include <burnish/app/files.hpp>
#include <burnish/core/detail/parallel.hpp>

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <mutex>

namespace burnish::cli {
namespace {

namespace fs = std::filesystem;

struct Arguments {
    std::vector<std::string> inputs;
    std::string output;
    std::string format = "png";
    std::string environment = "studio";
    std::optional<int> jobs;
    bool all_formats = false;
    PictureOptions picture;
};

/// Prints each job's warnings and error, and on a terminal a count below them.
class Progress {
public:
    explicit Progress(std::size_t total) : total_(total) { show(); }
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { std::fputs(shown_ ? "\n" : "", stderr); }

    void add(const FileJob& job, const FileOutcome& outcome) {
        const std::scoped_lock lock(mutex_);
        std::fputs(shown_ ? "\r\x1b[K" : "", stderr);
        for (const std::string& warning : outcome.warnings) {
            print_warning(fmt::format("{}: {}", job.model.string(), warning));
        }
        if (!outcome.error.empty()) {
            print_error(std::runtime_error(outcome.error));
            ++failed_;
        }
        ++finished_;
        show();
    }

    bool any_failed() const { return failed_ > 0; }

private:
    void show() const {
        if (shown_) {
            fmt::print(stderr, "{} of {} models, {} failed", finished_, total_, failed_);
        }
    }

    std::size_t total_;
    bool shown_ = total_ > 1 && isatty(STDERR_FILENO) != 0;
    std::size_t finished_ = 0;
    std::size_t failed_ = 0;
    std::mutex mutex_;
};

FileRun plan(const Arguments& arguments) {
    const std::vector<fs::path> inputs(arguments.inputs.begin(), arguments.inputs.end());
    const fs::path output = arguments.output;
    const bool has_folder =
        std::ranges::any_of(inputs, [](const fs::path& input) { return fs::is_directory(input); });
    try {
        return {inputs,
                {.output = output,
                 .output_is_folder = has_folder || !output.has_extension() || fs::is_directory(output),
                 .format = arguments.format,
                 .keeps_report = has_folder,
                 .other_inputs = {arguments.environment},
                 .all_formats = arguments.all_formats},
                arguments.picture};
    } catch (const std::invalid_argument& error) {
        throw CLI::ValidationError(error.what());
    }
}

Status run(Arguments& arguments) {
    arguments.picture.environment = load_environment(arguments.environment);
    FileRun files = plan(arguments);
    if (const std::size_t count = files.get_passed_over(); count > 0) {
        print_warning(
            fmt::format("passed over {} files of formats other than glTF: --all-formats draws them", count));
    }
    const std::vector<FileJob>& jobs = files.get_jobs();
    Progress progress(jobs.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&](std::size_t) {
        FileWorker worker(arguments.picture);
        for (std::size_t job = next++; job < jobs.size(); job = next++) {
            const FileOutcome outcome = worker.run(jobs[job]);
            files.record(job, outcome);
            progress.add(jobs[job], outcome);
        }
    };
    const int workers = arguments.jobs.value_or(std::min(detail::core_count(), 4));
    detail::parallel_for_on(workers, std::min<std::size_t>(workers, jobs.size()), work);
    return progress.any_failed() ? Status::FAILED : Status::DONE;
}

} // namespace

void add_render_command(CLI::App& app, Status& status) {
    const auto arguments = std::make_shared<Arguments>();
    CLI::App& command = *app.add_subcommand("render", "Draw a picture of each model");
    command.add_option("model", arguments->inputs, "Model files, or folders of them")->required();
    command
        .add_option("-o,--output", arguments->output, "A file, or a folder (default: the model's name, here)")
        ->type_name("FILE|DIR");
    command.add_option("--format", arguments->format, "For files in a folder (default: png)")
        ->type_name("png|jpg|webp|mp4|exr|npz");
    command
        .add_option("--jobs", arguments->jobs,
                    "How many models are drawn at once (default: the cores, up to 4)")
        ->check(CLI::Range(1, 1024).description(""))
        ->type_name("N");
    command.add_flag("--all-formats", arguments->all_formats,
                     "In a folder, also draw OBJ, STL, PLY, OFF, 3MF, COLLADA and FBX");
    add_look_options(command, arguments->picture, arguments->environment);
    add_frame_options(command, arguments->picture);
    command.callback([arguments, &status] { status = run(*arguments); });
}

} // namespace burnish::cli
