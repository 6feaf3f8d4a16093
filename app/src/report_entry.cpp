#include "report_entry.hpp"

#include "stamps.hpp"

#include <set>

namespace burnish {
namespace {

namespace fs = std::filesystem;

constexpr int report_version = 2;

std::string reported_path(const fs::path& model) { return fs::absolute(model).lexically_normal().string(); }

/// Version 1 has no stamps of resources or pictures. Its pictures are taken as they are, if no resource has
/// changed since the first of them was written.
void upgrade_version_1(Json& entry, const fs::path& model, const std::vector<PictureFile>& files,
                       const std::vector<std::string>& uris) {
    auto drawn_at = std::chrono::system_clock::time_point::max();
    for (const PictureFile& file : files) {
        drawn_at = std::min(drawn_at, modification_time(file.path));
    }
    entry["format_version"] = report_version;
    entry["resources"] = stamp_resources(model, uris, drawn_at);
    add_fingerprints(entry, files);
}

bool files_match(const Json& entry, const fs::path& model, const std::vector<PictureFile>& files) {
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (!fingerprint_matches(files[i].path, entry.at("written").at(i))) {
            return false;
        }
    }
    return resources_match(model, entry.at("resources"));
}

} // namespace

Json begin_entry(const PlannedJob& job, const std::vector<PictureFile>& files, const Json& settings,
                 const fs::path& output) {
    Json names = Json::array();
    for (const PictureFile& file : files) {
        names.push_back(file.path.lexically_relative(output).string());
    }
    return {{"format_version", report_version},
            {"model", reported_path(job.model)},
            {"status", nullptr},
            {"error", nullptr},
            {"files", names},
            {"source", stamp_of(job.model)},
            {"settings", settings}};
}

void complete_entry(Json& entry, const FileOutcome& outcome) {
    entry["status"] = outcome.error.empty() ? "done" : "failed";
    if (!outcome.error.empty()) {
        entry["error"] = outcome.error;
        entry["files"] = Json::array();
    }
    entry["warnings"] = outcome.warnings;
    entry["cameras"] = Json::parse(outcome.cameras);
    entry["resources"] = Json::parse(outcome.resources);
    entry["written"] = Json::array();
}

void add_fingerprints(Json& entry, const std::vector<PictureFile>& files) {
    Json& written = entry["written"] = Json::array();
    for (const PictureFile& file : files) {
        written.push_back(fingerprint_of(file.path));
    }
}

std::string report_key(const fs::path& model) { return dump(reported_path(model)); }

std::optional<Json> entry_still_done(Json earlier, const Json& wanted, const fs::path& model,
                                     const std::vector<PictureFile>& files,
                                     const detail::UriReader& read_uris) {
    const auto is_same = [&](const char* key) { return dump(earlier[key]) == dump(wanted[key]); };
    if (earlier["status"] != "done" || !is_same("files") || !is_same("source") || !is_same("settings")) {
        return std::nullopt;
    }
    const auto uris = earlier["format_version"] == 1 ? read_uris(model) : std::nullopt;
    try {
        if (uris) {
            upgrade_version_1(earlier, model, files, *uris);
        }
        return files_match(earlier, model, files) ? std::optional(std::move(earlier)) : std::nullopt;
    } catch (const std::exception&) { // The entry lacks a key, or a resource cannot be looked for.
        return std::nullopt;
    }
}

PictureOwners::PictureOwners(ReportEntries& entries, fs::path output) : output_(std::move(output)) {
    std::set<std::string> contested;
    for (const auto& [key, entry] : entries) {
        for (const Json& file : entry.value("files", Json())) {
            if (const auto [owner, is_new] = owners_.emplace(dump(file), key); !is_new) {
                contested.insert({key, owner->second});
            }
        }
    }
    std::erase_if(entries, [&](const auto& entry) { return contested.contains(entry.first); });
    std::erase_if(owners_, [&](const auto& owner) { return contested.contains(owner.second); });
}

std::optional<std::string> PictureOwners::find(const fs::path& file) const {
    const auto found = owners_.find(dump(file.lexically_relative(output_).string()));
    return found == owners_.end() ? std::nullopt : std::optional(found->second);
}

bool describes_same_model(const Json& entry, const fs::path& model) {
    const Json& named = entry.at("model");
    const fs::path other = named.is_string() ? named.get<std::string>() : "";
    std::error_code ignored;
    return fs::exists(other, ignored) ? fs::equivalent(other, model, ignored)
                                      : entry.value("source", Json()) == stamp_of(model);
}

} // namespace burnish
