#pragma once
/// One model's line in the report, and when an earlier run's line still holds.

#include "naming.hpp"
#include "report_file.hpp"

namespace burnish {

/// Its status is null until `complete_entry`.
Json begin_entry(const PlannedJob& job, const std::vector<PictureFile>& files, const Json& settings,
                 const std::filesystem::path& output);
void complete_entry(Json& entry, const FileOutcome& outcome);
/// Notes what the files hold now, for an entry that is done.
void add_fingerprints(Json& entry, const std::vector<PictureFile>& files);

/// The model's key in `ReportEntries`.
std::string report_key(const std::filesystem::path& model);

/// The earlier entry in today's version, if its model, resources, settings and pictures are all unchanged.
std::optional<Json> entry_still_done(Json earlier, const Json& wanted, const std::filesystem::path& model,
                                     const std::vector<PictureFile>& files,
                                     const detail::UriReader& read_uris);

/// Which entry claims each picture. Version 1 let two models claim one, so it removes those entries.
class PictureOwners {
public:
    PictureOwners(ReportEntries& entries, std::filesystem::path output);

    /// The key of the entry that claims the file.
    std::optional<std::string> find(const std::filesystem::path& file) const;

private:
    std::filesystem::path output_;
    std::map<std::string, std::string> owners_;
};

/// Whether an entry under another path is this model's: through a link, or from before it was moved.
bool describes_same_model(const Json& entry, const std::filesystem::path& model);

} // namespace burnish
