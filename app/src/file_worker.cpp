#include "json.hpp"
#include "normalize.hpp"
#include "picture_writer.hpp"
#include "render_mode.hpp"
#include "stamps.hpp"

#include <burnish/core/detail/parallel.hpp>
#include <burnish/core/errors.hpp>
#include <burnish/gltf/detail/model_files.hpp>

namespace burnish {
namespace {

Json describe_camera(const Camera& camera, Size size) {
    const Lens& lens = camera.get_lens();
    const bool perspective = lens.projection == Projection::PERSPECTIVE;
    const auto height = static_cast<float>(2 / lens.window(size)[1].y);
    Json json{{"size", {size.width, size.height}},
              {"pose", rows_of(rigid_pose(camera.get_world_matrix()))},
              {"world_to_camera", rows_of(camera.opencv_extrinsics())},
              {"intrinsics", perspective && lens.model != LensModel::EQUIRECTANGULAR
                                 ? rows_of(camera.intrinsics(size))
                                 : Json()},
              {"height", perspective ? Json() : numbers_of(height)}};
    if (lens.model != LensModel::PINHOLE) {
        json["lens_model"] = to_string(lens.model);
        json["distortion"] = lens.distortion;
    }
    return json;
}

/// Adds the camera of each view to `cameras`.
void write_picture(Renderer& renderer, Model& model, const std::filesystem::path& picture,
                   const PictureOptions& options, Json& cameras) {
    PictureWriter writer(picture, options);
    draw_views(renderer, model, &model, options, [&](const DrawnView& view) {
        writer.add(view);
        cameras.push_back(describe_camera(*view.camera, view.frame.get_size()));
    });
    writer.finish();
}

std::string naming_the_model(const std::exception& error, const std::string& model) {
    const auto* file = dynamic_cast<const std::filesystem::filesystem_error*>(&error);
    const std::string message =
        file ? fmt::format("{}: {}", file->path1().string(), file->code().message()) : error.what();
    return message.starts_with(model + ": ") ? message : fmt::format("{}: {}", model, message);
}

} // namespace

FileWorker::FileWorker(PictureOptions options)
    : options_(std::move(options)), device_warning_(std::make_shared<std::string>()),
      starting_(
          std::async(detail::background_launch(), [device = options_.device, warning = device_warning_] {
              return Renderer(device,
                              {.on_device_warning = [warning](const std::string& text) { *warning = text; }});
          })) {}

Renderer& FileWorker::renderer() {
    return renderer_ ? *renderer_
                     : renderer_.emplace(starting_.valid() ? starting_.get() : Renderer(options_.device));
}

FileOutcome FileWorker::run(const FileJob& job) {
    FileOutcome outcome;
    try {
        const auto started = std::chrono::system_clock::now();
        const auto [model, uris] = detail::load_with_uris(job.model, options_.load);
        outcome.resources = dump(stamp_resources(job.model, uris, started));
        outcome.warnings = model->get_warnings();
        if (options_.normalize) {
            normalize_subject(*model, model.get(), options_);
        }
        apply_render_mode(*model, options_);
        Json cameras = Json::array();
        std::vector<PictureOptions> variants = for_each_variant(model.get(), options_);
        const std::vector<std::filesystem::path> pictures = variant_pictures(
            job.picture, options_.all_variants ? model->get_variants() : std::vector<std::string>());
        for (std::size_t i = 0; i < variants.size(); ++i) {
            variants[i].on_picture_warning = [&](const std::string& text) {
                outcome.warnings.push_back(variants.size() > 1
                                               ? fmt::format("{}: {}", pictures[i].filename().string(), text)
                                               : text);
            };
            write_picture(renderer(), *model, pictures[i], variants[i], cameras);
        }
        if (!device_warning_->empty()) {
            outcome.warnings.push_back(std::exchange(*device_warning_, {}));
        }
        outcome.cameras = dump(cameras);
    } catch (const std::exception& error) {
        outcome.error = naming_the_model(error, job.model.string());
        if (dynamic_cast<const DeviceError*>(&error)) {
            renderer_.reset();
        } // The next job gets a new renderer.
    }
    return outcome;
}

} // namespace burnish
