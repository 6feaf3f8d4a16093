#include "report_entry.hpp"
#include "settings.hpp"

#include <burnish/core/detail/files.hpp>
#include <burnish/gltf/detail/model_files.hpp>

#include <mutex>
#include <set>

namespace burnish {
namespace {

namespace fs = std::filesystem;

std::optional<std::vector<std::string>> read_uris_here(const fs::path& model) {
    try {
        return detail::read_uris(model);
    } catch (const std::runtime_error&) {
        return std::nullopt; // Its job will report it.
    }
}

void remove_partial_files(const std::set<fs::path>& folders) {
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
    State(const std::vector<fs::path>& inputs, FileRunOptions run, PictureOptions options,
          const detail::UriReader& read_uris)
        : run_(std::move(run)), options_(std::move(options)) {
        if (run_.output.empty()) {
            run_.output = ".";
        }
        plan_ = plan_jobs(inputs, run_, options_, read_uris);
        ReportEntries earlier;
        Json settings;
        if (run_.keeps_report) {
            settings = settings_of(options_);
            earlier = report_.emplace(run_.output).read();
            spare_other_models(earlier, read_uris);
        }
        choose_jobs(earlier, settings, read_uris);
        if (report_) {
            remove_partial_files(folders_);
            report_->replace(text_at_start(earlier));
        }
        finish_if_complete();
    }

    void record(std::size_t job, const FileOutcome& outcome) {
        const std::scoped_lock lock(mutex_);
        const std::size_t index = planned_index_.at(job);
        Json& entry = entries_[index];
        recorded_ += entry["status"].is_null() ? 1 : 0;
        complete_entry(entry, outcome);
        if (report_) {
            if (outcome.error.empty()) {
                add_fingerprints(entry, files_of(plan_.jobs[index], options_));
            }
            report_->append(entry);
        }
        finish_if_complete();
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

    std::size_t frames_of(std::size_t job) const {
        return std::max<std::size_t>(plan_.jobs[planned_index_.at(job)].variants.size(), 1) *
               std::max(frame_count(options_), 1);
    }

    std::size_t passed_over() const { return plan_.passed_over; }

    std::vector<FileJob> jobs;

private:
    /// Renames the pictures that would replace those of the report's models from other inputs.
    void spare_other_models(ReportEntries& earlier, const detail::UriReader& read_uris) {
        const PictureOwners owners(earlier, run_.output);
        std::set<std::string> ours;
        for (const PlannedJob& job : plan_.jobs) {
            ours.insert(report_key(job.model));
        }
        const auto is_taken = [&](const PlannedJob& job, const fs::path& file) {
            const std::optional<std::string> key = owners.find(file);
            const auto owner = key && !ours.contains(*key) ? earlier.find(*key) : earlier.end();
            if (owner != earlier.end() && describes_same_model(owner->second, job.model)) {
                earlier.erase(owner);
                return false;
            }
            return owner != earlier.end();
        };
        rename_taken_pictures(plan_.jobs, run_, options_, read_uris, is_taken);
    }

    /// Takes this run's models out of `earlier`. Those that failed go last, so that they hold up no other.
    void choose_jobs(ReportEntries& earlier, const Json& settings, const detail::UriReader& read_uris) {
        std::vector<std::size_t> failed;
        for (const PlannedJob& job : plan_.jobs) {
            const std::vector<PictureFile> files = files_of(job, options_);
            for (const PictureFile& file : files) {
                folders_.insert(file.path.parent_path());
            }
            const Json wanted = begin_entry(job, files, settings, run_.output);
            const auto found = earlier.extract(report_key(job.model));
            const std::optional<Json> done =
                found && !run_.force ? entry_still_done(found.mapped(), wanted, job.model, files, read_uris)
                                     : std::nullopt;
            if (!done) {
                (found && found.mapped()["status"] == "failed" ? failed : planned_index_)
                    .push_back(entries_.size());
            }
            entries_.push_back(done.value_or(wanted));
        }
        planned_index_.insert(planned_index_.end(), failed.begin(), failed.end());
        for (const std::size_t index : planned_index_) {
            jobs.push_back({plan_.jobs[index].model, plan_.jobs[index].picture});
        }
        folders_.insert(run_.output);
    }

    /// The lines of other models and of finished jobs, so that each model has one line.
    std::string text_at_start(const ReportEntries& others) const {
        std::string text;
        for (const auto& [model, entry] : others) {
            text += dump(entry) + '\n';
        }
        for (const std::string& line : results()) {
            text += line + '\n';
        }
        return text;
    }

    /// Removes what killed workers have left, and lets the next run in.
    void finish_if_complete() {
        if (report_ && recorded_ == jobs.size()) {
            remove_partial_files(std::exchange(folders_, {}));
            report_->unlock();
        }
    }

    FileRunOptions run_;
    PictureOptions options_;
    JobPlan plan_;
    std::vector<Json> entries_;              ///< One for each planned job.
    std::vector<std::size_t> planned_index_; ///< One for each of `jobs`.
    std::set<fs::path> folders_;             ///< All that the run writes to.
    std::size_t recorded_ = 0;
    std::optional<ReportFile> report_;
    mutable std::mutex mutex_;
};

FileRun::FileRun(const std::vector<fs::path>& inputs, const FileRunOptions& run,
                 const PictureOptions& picture)
    : FileRun(inputs, run, picture, read_uris_here) {}
FileRun::FileRun(const std::vector<fs::path>& inputs, const FileRunOptions& run,
                 const PictureOptions& picture, const detail::UriReader& read_uris)
    : state_(std::make_unique<State>(inputs, run, picture, read_uris)) {}
FileRun::FileRun(FileRun&& other) noexcept = default;
FileRun& FileRun::operator=(FileRun&& other) noexcept = default;
FileRun::~FileRun() = default;

const std::vector<FileJob>& FileRun::get_jobs() const { return state_->jobs; }
std::size_t FileRun::get_frame_count(std::size_t job) const { return state_->frames_of(job); }
std::size_t FileRun::get_passed_over() const { return state_->passed_over(); }
void FileRun::record(std::size_t job, const FileOutcome& outcome) { state_->record(job, outcome); }
std::vector<std::string> FileRun::get_results() const { return state_->results(); }

} // namespace burnish
