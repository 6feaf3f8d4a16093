#pragma once
/// World matrices for a camera, to render as a batch.

#include <glm/mat4x4.hpp>

#include <span>
#include <vector>

namespace burnish {

/// What `Camera::orbit` gives for each azimuth, elevation and distance. Each list has N values, or one for
/// all.
std::vector<glm::mat4> orbit_poses(const glm::vec3& target, std::span<const float> azimuths,
                                   std::span<const float> elevations, std::span<const float> distances);

/// From OpenCV's extrinsics, whose axes are x right, y down and z forward.
std::vector<glm::mat4> poses_from_opencv(std::span<const glm::mat4> world_to_cameras);

} // namespace burnish
