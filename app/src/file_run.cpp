#include "json.hpp"
#include "naming.hpp"
#include "staging.hpp"

#include <burnish/core/detail/files.hpp>

#include <sys/stat.h>

#include <fstream>
#include <map>
#include <mutex>
#include <set>

namespace burnish {
namespace {

namespace fs = std::filesystem;

constexpr int report_version = 1;

/// Fowler, Noll and Vo's FNV-1a, which unlike `std::hash` is the same in every build.
std::uint64_t hash_of(std::span<const std::byte> bytes) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const std::byte byte : bytes) {
        hash = (hash ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001B3;
    }
    return hash;
}

void add_path_settings(Json& json, const RenderOptions& render) {
    const RenderOptions defaults;
    if (render.passes != defaults.passes) {
        json["passes"] = render.passes;
    }
    if (render.bounces != defaults.bounces) {
        json["bounces"] = render.bounces;
    }
    if (render.denoise != defaults.denoise) {
        json["denoise"] = to_string(render.denoise);
    }
    if (render.seed != defaults.seed) {
        json["seed"] = render.seed;
    }
}

Json render_settings_of(const PictureOptions& options) {
    const RenderOptions& render = options.render;
    Json json = Json::object();
    if (options.size_from_camera) {
        json["size"] = "camera";
    } else if (render.size) {
        json["size"] = {render.size->width, render.size->height};
    }
    for (const Output output : std::set(render.outputs.begin(), render.outputs.end())) {
        json["outputs"].push_back(to_string(output));
    }
    json["quality"] = to_string(render.quality);
    json["tone_mapping"] = to_string(render.tone_mapping);
    if (!options.meters_lit_models || render.exposure != 1) {
        json["exposure"] = numbers_of(render.exposure);
    }
    if (render.auto_exposure) {
        json["auto_exposure"] = true;
    }
    add_path_settings(json, render);
    if (render.method != Method::AUTO) {
        json["method"] = to_string(render.method);
    }
    if (render.ambient_occlusion) {
        json["ambient_occlusion"] =
            render.ambient_occlusion_reach ? numbers_of(*render.ambient_occlusion_reach) : Json(true);
    }
    if (render.bloom > 0) {
        json["bloom"] = numbers_of(render.bloom);
    }
    return json;
}

void add_surroundings(Json& json, const PictureOptions& options) {
    if (options.background) {
        json["background"] = options.background->shows_environment ? Json("environment")
                                                                   : numbers_of(options.background->color);
    }
    if (const std::shared_ptr<Environment> sky = surroundings_for(*Node::create(), options).environment) {
        const std::string image =
            sky->get_image() == studio_image()
                ? "studio"
                : fmt::format("{:016x}", hash_of(sky->get_image()->get_pixels().bytes()));
        json["environment"] = {image, numbers_of(sky->get_intensity()), numbers_of(sky->get_rotation())};
    }
}

/// Every option that changes a picture and is not at its default, so that one added later redoes no work.
Json settings_of(const PictureOptions& options) {
    Json json = render_settings_of(options);
    const auto add = [&]<class T>(const char* name, const std::optional<T>& value) {
        if constexpr (std::is_same_v<T, NameOrIndex>) {
            if (value) {
                json[name] = value->index() == 0 ? std::to_string(std::get<0>(*value)) : std::get<1>(*value);
            }
        } else if (value) {
            json[name] = numbers_of(*value);
        }
    };
    const Viewpoint& view = options.viewpoint;
    if (options.ground) {
        json["ground"] = true;
    }
    add("eye", view.eye);
    add("target", view.target);
    if (view.origin != glm::dvec3(0)) {
        json["origin"] = {view.origin.x, view.origin.y, view.origin.z};
    }
    add("orbit", view.orbit);
    add("fov", view.fov);
    add("margin", view.margin);
    add("camera", view.file_camera);
    if (view.camera) {
        json["camera"] = {numbers_of(view.camera->get_world_matrix()),
                          numbers_of(view.camera->projection_matrix())};
    }
    const Lens lens = view.camera ? view.camera->get_lens() : Lens();
    if (const float aperture = view.aperture.value_or(lens.aperture); aperture > 0) {
        json["aperture"] = numbers_of(aperture);
        add("focus_distance",
            view.camera ? view.focus_distance.value_or(lens.focus_distance) : view.focus_distance);
    }
    add("animation", options.animation);
    add("time", options.time);
    add("fps", options.fps);
    add("variant", options.variant);
    add("scene", options.load.scene);
    if (const int count = frame_count(options); count > 0) {
        json[options.turntable > 0 ? "turntable" : options.views > 0 ? "views" : "frames"] = count;
    }
    if (options.normalize) {
        json["normalize"] = true;
    }
    if (options.nerf) {
        json["nerf"] = true;
    }
    if (options.turn != Turn::CAMERA) {
        json["turn"] = to_string(options.turn);
    }
    if (options.all_variants) {
        json["all_variants"] = true;
    }
    if (!options.load.lights) {
        json["lights"] = false;
    }
    if (options.load.up) {
        json["up"] = to_string(*options.load.up);
    }
    add_surroundings(json, options);
    return json;
}

/// A file's size and modification time, or null.
Json stamp_of(const fs::path& file) {
    struct stat status{};
    if (stat(file.c_str(), &status) != 0) {
        return {};
    }
    return fmt::format("{} bytes at {}.{:09}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

/// The report's entries, by model. A line that was truncated when a process was killed is skipped.
std::map<std::string, Json> read_report(const fs::path& path) {
    std::map<std::string, Json> entries;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        Json entry = Json::parse(line, nullptr, false);
        if (entry.is_object() && entry.contains("model")) {
            const std::string model = dump(entry["model"]);
            entries[model] = std::move(entry);
        } else if (!file.eof() && line.find_first_not_of(" \t\r") != std::string::npos) {
            throw std::invalid_argument(fmt::format(
                "{} is not a report of Burnish's: move it, or choose another output", path.string()));
        }
    }
    return entries;
}

void remove_partial_files(const std::vector<PlannedJob>& jobs, const fs::path& output) {
    std::set<fs::path> folders{output};
    for (const FileJob& job : jobs) {
        folders.insert(job.picture.parent_path());
    }
    std::error_code ignored;
    for (const fs::path& folder : folders) {
        for (const fs::path& file : fs::directory_iterator(folder, ignored)) {
            if (detail::is_partial_file(file)) {
                fs::remove(file, ignored);
            }
        }
    }
}

} // namespace

class FileRun::State {
public:
    State(const std::vector<fs::path>& inputs, FileRunOptions run, const PictureOptions& options) {
        if (run.output.empty()) {
            run.output = ".";
        }
        const auto [all, left_out] = plan_jobs(inputs, run, options);
        passed_over = left_out;
        const Json settings = run.keeps_report ? settings_of(options) : Json();
        std::map<std::string, Json> earlier;
        if (run.keeps_report) {
            earlier = read_report(path_.emplace(run.output / "report.jsonl"));
        }
        for (const PlannedJob& job : all) {
            Json& entry = entries_.emplace_back(begin_entry(job, settings, run.output, options));
            const auto found = earlier.extract(dump(entry["model"]));
            if (found && is_still_done(found.mapped(), entry, files_of(job, options))) {
                entry = found.mapped();
            } else {
                jobs.push_back({job.model, job.picture});
                entry_of_job_.push_back(entries_.size() - 1);
            }
        }
        if (path_) {
            fs::create_directories(run.output);
            remove_partial_files(all, run.output);
            start_report(*path_, earlier);
        }
    }

    void record(std::size_t job, const FileOutcome& outcome) {
        const std::scoped_lock lock(mutex_);
        Json& entry = entries_[entry_of_job_.at(job)];
        entry["status"] = outcome.error.empty() ? "done" : "failed";
        if (!outcome.error.empty()) {
            entry["error"] = outcome.error;
            entry["files"] = Json::array();
        }
        entry["warnings"] = outcome.warnings;
        entry["cameras"] = Json::parse(outcome.cameras);
        if (path_ && !(report_ << dump(entry) + '\n' << std::flush)) {
            throw fs::filesystem_error("cannot write", *path_,
                                       std::error_code(errno, std::generic_category()));
        }
    }

    std::vector<std::string> results() const {
        const std::scoped_lock lock(mutex_);
        std::vector<std::string> lines;
        for (const Json& entry : entries_) {
            if (!entry["status"].is_null()) {
                lines.push_back(dump(entry));
            }
        }
        return lines;
    }

    std::vector<FileJob> jobs;
    std::size_t passed_over = 0;

private:
    static Json begin_entry(const PlannedJob& job, const Json& settings, const fs::path& output,
                            const PictureOptions& options) {
        Json files = Json::array();
        for (const PictureFile& file : files_of(job, options)) {
            files.push_back(file.path.lexically_relative(output).string());
        }
        return {{"format_version", report_version},
                {"model", fs::absolute(job.model).lexically_normal().string()},
                {"status", nullptr},
                {"error", nullptr},
                {"files", files},
                {"source", stamp_of(job.model)},
                {"settings", settings}};
    }

    static bool is_still_done(const Json& earlier, const Json& wanted,
                              const std::vector<PictureFile>& files) {
        const auto is_same = [&](const char* key) {
            return earlier.contains(key) && dump(earlier[key]) == dump(wanted[key]);
        };
        return earlier.value("status", Json()) == "done" && is_same("files") && is_same("source") &&
               is_same("settings") &&
               std::ranges::all_of(files, [](const PictureFile& file) { return fs::exists(file.path); });
    }

    /// Keeps the lines of other models and of finished jobs, so that each model has one line.
    void start_report(const fs::path& path, const std::map<std::string, Json>& others) {
        std::string text;
        for (const auto& [model, entry] : others) {
            text += dump(entry) + '\n';
        }
        for (const std::string& line : results()) {
            text += line + '\n';
        }
        detail::write_file(path, std::as_bytes(std::span(text)));
        report_.open(path, std::ios::app);
    }

    std::optional<fs::path> path_;
    std::vector<Json> entries_;
    std::vector<std::size_t> entry_of_job_;
    mutable std::mutex mutex_;
    std::ofstream report_;
};

FileRun::FileRun(const std::vector<fs::path>& inputs, const FileRunOptions& run,
                 const PictureOptions& picture)
    : state_(std::make_unique<State>(inputs, run, picture)) {}
FileRun::FileRun(FileRun&& other) noexcept = default;
FileRun& FileRun::operator=(FileRun&& other) noexcept = default;
FileRun::~FileRun() = default;

const std::vector<FileJob>& FileRun::get_jobs() const { return state_->jobs; }
std::size_t FileRun::get_passed_over() const { return state_->passed_over; }
void FileRun::record(std::size_t job, const FileOutcome& outcome) { state_->record(job, outcome); }
std::vector<std::string> FileRun::get_results() const { return state_->results(); }

} // namespace burnish
