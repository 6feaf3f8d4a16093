#include "nerf_transforms.hpp"

#include <burnish/core/detail/files.hpp>

namespace burnish {
namespace {

Json nerf_lens_of(const Camera& camera, Size size) {
    detail::require(camera.get_lens().projection == Projection::PERSPECTIVE &&
                        camera.get_lens().model == LensModel::PINHOLE,
                    "nerf needs a perspective camera without distortion");
    const glm::mat3 k = camera.intrinsics(size);
    detail::require(k[1].x == 0, "nerf needs a camera without skew");
    // Its readers put the centre of the first pixel at 0.5, where OpenCV has it at 0.
    return {{"camera_model", "OPENCV"},
            {"camera_angle_x", 2 * std::atan(0.5 * size.width / k[0].x)},
            {"fl_x", numbers_of(k[0].x)},
            {"fl_y", numbers_of(k[1].y)},
            {"cx", numbers_of(k[2].x + 0.5f)},
            {"cy", numbers_of(k[2].y + 0.5f)},
            {"w", size.width},
            {"h", size.height}};
}

} // namespace

void NerfTransforms::add(const std::filesystem::path& image, const Camera& camera, Size size) {
    const Json lens = nerf_lens_of(camera, size);
    detail::require(frames_.empty() || lens == lens_, "nerf needs the same lens in every frame");
    lens_ = lens;
    frames_.push_back({{"file_path", image.filename().string()},
                       {"transform_matrix", rows_of(rigid_pose(camera.get_world_matrix()))}});
}

void NerfTransforms::save(const std::filesystem::path& path) const {
    Json json = lens_;
    json["up"] = {0, 1, 0}; // Without it, instant-ngp takes +Z.
    json["frames"] = frames_;
    const std::string text = dump(json, 2) + '\n';
    detail::write_file(path, std::as_bytes(std::span(text)));
}

} // namespace burnish
