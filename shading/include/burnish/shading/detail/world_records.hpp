/// What shaders/stack/pose_worlds.comp reads. It has the same structs, with the members' meanings.
#pragma once

#include <burnish/shading/detail/uniforms.hpp>

#include <array>

namespace burnish::detail {

struct WorldsUniforms {
    std::int32_t first_world = 0;
    std::int32_t node_count = 0;
    std::int32_t follower_count = 0;
    std::int32_t camera_count = 0;
    std::int32_t stride = 0;
    std::uint32_t copies_rows = 1;
    std::int32_t matrices = -1;
    std::int32_t positions = -1;
    std::int32_t rotations = -1;
    std::int32_t colors = -1;
    std::int32_t visible = -1;
    std::int32_t sky_rotations = -1; ///< Each as its cosine and sine.
    std::int32_t sky_intensities = -1;
    std::array<std::int32_t, 3> unused{};
};

struct ListedNodeRecord {
    glm::vec3 scale;
    std::int32_t parent;
    std::uint32_t is_light;
    std::array<std::int32_t, 3> unused{};
};

struct FollowerRecord {
    enum Kind : std::uint32_t { INSTANCE, LIGHT } kind; // NOLINT(performance-enum-size): GLSL reads it
    std::uint32_t row;
    std::int32_t leader;
    std::uint32_t is_leader;
};

struct CameraRecord {
    glm::mat4 matrix; ///< Relative to its leader.
    ViewUniforms view;
    std::int32_t leader;
    std::array<std::int32_t, 3> unused{};
};

} // namespace burnish::detail
