#include "commands.hpp"

#include <burnish/app/detail/worker_pool.hpp>

#include <fmt/format.h>
#include <unistd.h>

namespace burnish::cli {
namespace {

namespace fs = std::filesystem;

struct Arguments {
    std::vector<std::string> inputs;
    std::string output;
    std::string format = "png";
    std::string environment = "studio";
    std::optional<int> jobs;
    std::optional<double> timeout;
    bool all_formats = false;
    bool force = false;
    bool is_worker = false;
    std::vector<std::string> words;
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

    Status status() const { return failed_ > 0 ? Status::FAILED : Status::DONE; }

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
};

bool has_folder(const Arguments& arguments) {
    return std::ranges::any_of(arguments.inputs,
                               [](const std::string& input) { return fs::is_directory(input); });
}

/// Without a pool, models are parsed in this process.
FileRun plan(const Arguments& arguments, detail::WorkerPool* pool) {
    const std::vector<fs::path> inputs(arguments.inputs.begin(), arguments.inputs.end());
    const fs::path output = arguments.output;
    const FileRunOptions run{.output = output,
                             .output_is_folder =
                                 has_folder(arguments) || !output.has_extension() || fs::is_directory(output),
                             .format = arguments.format,
                             .keeps_report = has_folder(arguments),
                             .other_inputs = {arguments.environment},
                             .all_formats = arguments.all_formats,
                             .force = arguments.force};
    try {
        return pool ? FileRun(inputs, run, arguments.picture, pool->uri_reader())
                    : FileRun(inputs, run, arguments.picture);
    } catch (const std::invalid_argument& error) {
        throw CLI::ValidationError(error.what());
    }
}

Status draw_here(const Arguments& arguments) {
    const FileJob job = plan(arguments, nullptr).get_jobs().at(0);
    Progress progress(1);
    progress.add(job, FileWorker(arguments.picture).run(job));
    return progress.status();
}

Status draw_in_workers(const Arguments& arguments) {
    std::vector<std::string> command{"/proc/self/exe", "--worker"};
    command.insert(command.end(), arguments.words.begin(), arguments.words.end());
    detail::WorkerPool pool(
        {.command = std::move(command), .count = arguments.jobs, .timeout = arguments.timeout});
    FileRun files = plan(arguments, &pool);
    if (const std::size_t count = files.get_passed_over(); count > 0) {
        print_warning(
            fmt::format("passed over {} files of formats other than glTF: --all-formats draws them", count));
    }
    const std::vector<FileJob>& jobs = files.get_jobs();
    for (std::size_t job = 0; job < jobs.size(); ++job) {
        pool.submit(job, jobs[job], files.get_frame_count(job));
    }
    Progress progress(jobs.size());
    while (pool.is_busy()) {
        for (const auto& [job, outcome] : pool.wait()) {
            files.record(job, outcome);
            progress.add(jobs[job], outcome);
        }
    }
    return progress.status();
}

/// One model holds up no other, so it starts no worker unless it is given a timeout.
Status run(Arguments& arguments) {
    arguments.picture.environment = load_environment(arguments.environment);
    const bool is_alone = arguments.inputs.size() == 1 && !has_folder(arguments);
    return is_alone && !arguments.timeout ? draw_here(arguments) : draw_in_workers(arguments);
}

Status serve(Arguments& arguments) {
    detail::serve_jobs([&](const std::string&) {
        arguments.picture.environment = parse_environment(arguments.environment);
        return arguments.picture;
    });
    return Status::DONE;
}

} // namespace

void add_render_command(CLI::App& app, std::vector<std::string> words, Status& status) {
    const auto arguments = std::make_shared<Arguments>();
    arguments->words = std::move(words);
    app.add_flag("--worker", arguments->is_worker)->group(""); // An empty group hides it from the help.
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
    command
        .add_option_function<double>(
            "--timeout",
            [arguments](double seconds) {
                if (!(seconds > 0)) {
                    throw CLI::ValidationError("--timeout", "give more than 0 seconds, or inf for no limit");
                }
                arguments->timeout = seconds;
            },
            "Give up on a model after so long (default: 600 for each frame)")
        ->type_name("SECONDS");
    command.add_flag("--force", arguments->force, "In a folder, also draw the models that are done");
    command.add_flag("--all-formats", arguments->all_formats,
                     "In a folder, also draw OBJ, STL, PLY, OFF, 3MF, COLLADA and FBX");
    add_look_options(command, arguments->picture, arguments->environment);
    add_frame_options(command, arguments->picture);
    command.callback(
        [arguments, &status] { status = arguments->is_worker ? serve(*arguments) : run(*arguments); });
}

} // namespace burnish::cli
