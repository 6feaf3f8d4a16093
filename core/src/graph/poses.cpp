#include <burnish/core/poses.hpp>

#include <burnish/core/camera.hpp>
#include <burnish/core/detail/require.hpp>

#include <algorithm>

namespace burnish {

std::vector<glm::mat4> orbit_poses(const glm::vec3& target, std::span<const float> azimuths,
                                   std::span<const float> elevations, std::span<const float> distances) {
    std::size_t count = 1;
    for (const std::size_t size : {azimuths.size(), elevations.size(), distances.size()}) {
        detail::require(size == 1 || count == 1 || size == count,
                        "azimuths, elevations and distance must each have N values, or one");
        count = size == 1 ? count : size;
    }
    const std::shared_ptr<Camera> camera = Camera::create();
    std::vector<glm::mat4> poses(count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto at = [i](std::span<const float> values) { return values[i % values.size()]; };
        poses[i] = camera->orbit(target, at(azimuths), at(elevations), at(distances)).get_matrix();
    }
    return poses;
}

std::vector<glm::mat4> poses_from_opencv(std::span<const glm::mat4> world_to_cameras) {
    std::vector<glm::mat4> poses(world_to_cameras.size());
    std::ranges::transform(world_to_cameras, poses.begin(), [](const glm::mat4& extrinsics) {
        return Camera::from_opencv(glm::mat3(1), 1, extrinsics)->get_matrix();
    });
    return poses;
}

} // namespace burnish
