#include "naming.hpp"

#include "folder_walk.hpp"

#include <burnish/core/detail/animation_writer.hpp>
#include <burnish/core/detail/files.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/gltf/detail/model_files.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace burnish {
namespace {

namespace fs = std::filesystem;

bool is_known_suffix(std::string_view suffix) {
    return std::ranges::count(detail::names(".png", ".jpg", ".jpeg", ".webp", ".mp4", ".exr", ".npz"),
                              suffix) > 0;
}

void check_nerf(const PictureOptions& options, const std::string& suffix) {
    if (options.nerf) {
        detail::require(frame_count(options) > 0, "nerf needs views, turntable or frames");
        detail::require(std::ranges::count(options.render.outputs, Output::COLOR) > 0,
                        "nerf needs color among the outputs");
        detail::require(suffix != ".npz" && !detail::holds_animation("a" + suffix),
                        "nerf needs a file for each frame: png, jpg or exr");
    }
}

std::string suffix_for(Output output, const std::string& wanted) {
    return fits_in_bytes(output) || detail::lower_case(wanted) == ".npz" ? wanted : ".exr";
}

/// A variant's name is the file's text, so it must not act as a path, or as another output's suffix.
std::string safe_name(std::string name) {
    std::size_t length = std::min<std::size_t>(name.size(), 64);
    while (length > 0 &&
           (static_cast<unsigned char>(name[length]) & 0xC0U) == 0x80) { // It is inside a UTF-8 character.
        --length;
    }
    name.resize(length);
    std::ranges::replace_if(
        name,
        [](unsigned char c) {
            return c < ' ' ||
                   std::string_view("/\\.:*?\"<>|\x7F").find(static_cast<char>(c)) != std::string_view::npos;
        },
        '_');
    return name;
}

std::vector<std::string> variants_to_draw(const fs::path& model, const PictureOptions& options) {
    try {
        return options.all_variants ? detail::read_variant_names(model, options.load.limits)
                                    : std::vector<std::string>();
    } catch (const std::runtime_error&) {
        return {}; // Its job will report it.
    }
}

fs::path tidy(const fs::path& path) {
    const fs::path normal = fs::absolute(path).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

/// A canonical path, so that two names of one file compare equal.
fs::path identity_of(const fs::path& path) {
    std::error_code ignored;
    return fs::weakly_canonical(tidy(path), ignored);
}

std::vector<fs::path> models_in(const fs::path& folder, bool all_formats, std::size_t& passed_over) {
    std::vector<fs::path> models;
    std::size_t others = 0;
    for (const fs::path& file : files_below(folder)) {
        if (!is_model_file(file)) {
            continue;
        }
        if (detail::has_import_suffix(file) && !all_formats) {
            ++others;
        } else {
            models.push_back(file);
        }
    }
    if (models.empty()) {
        throw std::invalid_argument(fmt::format(
            "{} holds no .glb or .gltf file{}", folder.string(),
            others > 0
                ? fmt::format(", and {} of other formats, which --all-formats or all_formats=True draws",
                              others)
                : ""));
    }
    passed_over += others;
    return models;
}

/// With all formats, `a.obj` gives `a.obj.png`, so that it never takes the name of a glTF's picture.
fs::path picture_name(fs::path model, const std::string& suffix, bool all_formats) {
    return all_formats && detail::has_import_suffix(model) ? model.concat(suffix)
                                                           : model.replace_extension(suffix);
}

/// Each model, with its place below the output folder. Loose files lie side by side unless two share a name.
JobPlan list_models(const std::vector<fs::path>& inputs, bool all_formats) {
    std::vector<PlannedJob> jobs;
    std::size_t passed_over = 0;
    std::set<fs::path> listed;
    std::set<fs::path> names;
    std::optional<fs::path> base;
    bool mirrors = false;
    for (const fs::path& input : inputs) {
        const bool is_folder = fs::is_directory(input);
        const fs::path folder = is_folder ? tidy(input) : tidy(input).parent_path();
        while (!lies_within(folder, base.emplace(base.value_or(folder)))) {
            base = base->parent_path();
        }
        for (const fs::path& model :
             is_folder ? models_in(input, all_formats, passed_over) : std::vector{input}) {
            if (!listed.insert(tidy(model)).second) {
                continue;
            }
            jobs.push_back({{model, {}}});
            mirrors |= is_folder || !names.insert(model.filename()).second;
        }
    }
    for (PlannedJob& job : jobs) {
        job.picture = mirrors && base ? tidy(job.model).lexically_relative(*base) : job.model.filename();
    }
    return {std::move(jobs), passed_over};
}

/// The input files, which must not be overwritten. A model's URIs are read only when a picture is about to
/// replace a file that the model could refer to.
class Inputs {
public:
    Inputs(const std::vector<PlannedJob>& jobs, const FileRunOptions& run, const PictureOptions& options,
           detail::UriReader read_uris)
        : read_uris_(std::move(read_uris)) {
        for (const fs::path& other : run.other_inputs) {
            known_.insert(identity_of(other));
        }
        for (const PlannedJob& job : jobs) {
            known_.insert(identity_of(job.model));
            unread_[identity_of(tidy(job.model).parent_path())].push_back(job.model);
            if (options.load.root) {
                unread_[identity_of(*options.load.root)].push_back(job.model);
            }
        }
    }

    bool contains(const fs::path& identity) {
        if (!fs::exists(identity)) {
            return false;
        }
        for (fs::path folder = identity; folder.has_relative_path();) {
            folder = folder.parent_path();
            if (const auto models = unread_.extract(folder)) {
                std::ranges::for_each(models.mapped(), [this](const fs::path& model) { read(model); });
            }
        }
        return known_.contains(identity);
    }

private:
    void read(const fs::path& model) {
        const std::vector<std::string> uris = read_uris_(model).value_or(std::vector<std::string>());
        try {
            std::ranges::copy(detail::locate_uris(model, uris), std::inserter(known_, known_.end()));
        } catch (const std::runtime_error&) { // NOLINT(bugprone-empty-catch): its job will report it
        }
    }

    detail::UriReader read_uris_;
    std::set<fs::path> known_;
    std::map<fs::path, std::vector<fs::path>> unread_;
};

/// The jobs that would write an input, or the same file as another job, each with that file.
std::map<std::size_t, fs::path> find_clashes(const std::vector<PlannedJob>& jobs, Inputs& inputs,
                                             const PictureOptions& options) {
    std::map<std::size_t, fs::path> clashes;
    std::map<fs::path, std::size_t> writers;
    for (std::size_t job = 0; job < jobs.size(); ++job) {
        for (const PictureFile& file : files_of(jobs[job], options)) {
            const auto [writer, is_new] = writers.emplace(identity_of(file.path), job);
            if (!is_new || inputs.contains(writer->first)) {
                clashes[job] = clashes[writer->second] = file.path;
            }
        }
    }
    return clashes;
}

} // namespace

std::vector<PictureFile> files_of(const fs::path& picture, const PictureOptions& options) {
    if (detail::lower_case_suffix(picture) == ".npz") {
        return {{picture, std::nullopt, std::nullopt}};
    }
    const std::set outputs(options.render.outputs.begin(), options.render.outputs.end());
    const fs::path base = fs::path(picture).replace_extension();
    const std::string stem = (options.nerf ? base / "view" : base).string();
    const int frames = frame_count(options);
    const std::size_t digits = std::max<std::size_t>(3, std::to_string(frames - 1).size());
    std::vector<PictureFile> files;
    for (const Output output : outputs) {
        const bool is_main = outputs.size() == 1 || output == Output::COLOR;
        const std::string suffix = is_main ? picture.extension().string()
                                           : fmt::format(".{}{}", to_string(output),
                                                         suffix_for(output, picture.extension().string()));
        if (frames == 0 || detail::holds_animation(stem + suffix)) {
            files.push_back({stem + suffix, output, std::nullopt});
            continue;
        }
        for (int frame = 0; frame < frames; ++frame) {
            files.push_back({fmt::format("{}_{:0{}}{}", stem, frame, digits, suffix), output, frame});
        }
    }
    if (options.nerf) {
        files.push_back({base / "transforms.json", std::nullopt, std::nullopt, true});
    }
    return files;
}

std::vector<PictureFile> files_of(const PlannedJob& job, const PictureOptions& options) {
    std::vector<PictureFile> files;
    for (const fs::path& picture : variant_pictures(job.picture, job.variants)) {
        std::ranges::move(files_of(picture, options), std::back_inserter(files));
    }
    return files;
}

std::vector<fs::path> variant_pictures(const fs::path& picture, const std::vector<std::string>& variants) {
    std::vector<fs::path> pictures;
    std::set<std::string> taken{""}; // In lower case, since some file systems ignore case.
    for (const std::string& variant : variants) {
        std::string name = safe_name(variant);
        while (!taken.insert(detail::lower_case(name)).second) {
            name += fmt::format("{}{}", name.empty() ? "" : "-", pictures.size());
        }
        pictures.push_back(
            fs::path(picture).replace_extension().concat("." + name + picture.extension().string()));
    }
    return variants.empty() ? std::vector{picture} : pictures;
}

JobPlan plan_jobs(const std::vector<fs::path>& inputs, const FileRunOptions& run,
                  const PictureOptions& options, const detail::UriReader& read_uris) {
    const std::vector<Output>& outputs = options.render.outputs;
    const std::string wanted =
        run.output_is_folder ? "." + run.format : detail::lower_case_suffix(run.output);
    detail::require(is_known_suffix(wanted), "the output's format must be png, jpg, webp, mp4, exr or npz");
    detail::require(wanted != ".mp4" || frame_count(options) > 0,
                    "an .mp4 as the output needs turntable, frames or views");
    check_nerf(options, wanted);
    const std::string suffix = outputs.size() == 1 ? suffix_for(outputs.front(), wanted) : wanted;

    const auto [places, passed_over] = list_models(inputs, run.all_formats);
    detail::require(run.output_is_folder || places.size() == 1,
                    "several models need a folder as their output");
    std::vector<PlannedJob> jobs = places;
    for (PlannedJob& job : jobs) {
        job.picture = run.output_is_folder ? picture_name(run.output / job.picture, suffix, run.all_formats)
                                           : run.output;
        job.variants = variants_to_draw(job.model, options);
    }

    // Where `duck.png` is taken, by a texture or by the picture of `duck.glb`, it is `duck.gltf.png`.
    Inputs protected_files(jobs, run, options, read_uris);
    for (const auto& [job, file] : find_clashes(jobs, protected_files, options)) {
        if (run.output_is_folder) {
            jobs[job].picture = (run.output / places[job].picture).concat(suffix);
        }
    }
    if (const auto clashes = find_clashes(jobs, protected_files, options); !clashes.empty()) {
        throw std::invalid_argument(fmt::format("the picture of {} would overwrite {}: choose another output",
                                                jobs[clashes.begin()->first].model.string(),
                                                clashes.begin()->second.string()));
    }
    return {std::move(jobs), passed_over};
}

void rename_taken_pictures(std::vector<PlannedJob>& jobs, const FileRunOptions& run,
                           const PictureOptions& options, const detail::UriReader& read_uris,
                           const std::function<bool(const PlannedJob&, const fs::path&)>& is_taken) {
    const auto any_file = [&](const PlannedJob& job, const auto& test) {
        return std::ranges::any_of(files_of(job, options),
                                   [&](const PictureFile& file) { return test(job, file.path); });
    };
    if (std::ranges::none_of(jobs, [&](const PlannedJob& job) { return any_file(job, is_taken); })) {
        return;
    }
    Inputs protected_files(jobs, run, options, read_uris);
    std::set<fs::path> planned;
    const auto reserve = [&](const PlannedJob& job) {
        for (const PictureFile& file : files_of(job, options)) {
            planned.insert(identity_of(file.path));
        }
    };
    const auto is_in_use = [&](const PlannedJob& job, const fs::path& file) {
        const fs::path identity = identity_of(file);
        return planned.contains(identity) || protected_files.contains(identity) || is_taken(job, file);
    };
    std::ranges::for_each(jobs, reserve);
    for (PlannedJob& job : jobs) {
        if (any_file(job, is_taken)) {
            const fs::path first = job.picture;
            for (int number = 2; any_file(job, is_in_use); ++number) {
                job.picture.replace_filename(
                    fmt::format("{}-{}{}", first.stem().string(), number, first.extension().string()));
            }
            reserve(job);
        }
    }
}

} // namespace burnish
