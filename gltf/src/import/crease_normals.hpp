#pragma once

#include <glm/vec3.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace burnish::gltf {

/// A normal for each corner of these triangles: smooth across edges whose faces meet at less than `degrees`,
/// and sharp at the others. Triangles may be wound either way, and each normal is on its triangle's front.
std::vector<glm::vec3> crease_normals(std::span<const glm::vec3> positions,
                                      std::span<const std::uint32_t> corners, float degrees);

} // namespace burnish::gltf
