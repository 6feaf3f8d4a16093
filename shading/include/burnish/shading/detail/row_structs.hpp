/// The fixed records that shaders read from rows of 16 bytes. Each has a table of its members in
/// row_macros.cpp, from which the GLSL that reads it is generated, so a member can be moved here alone.
#pragma once

#include <glm/mat3x4.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace burnish::detail {

/// Integers, or the bits of floats.
using Row = glm::uvec4;

template <class Record> inline constexpr std::uint32_t row_count_of = sizeof(Record) / sizeof(Row);

template <class Record> auto rows_of(const Record& record) {
    return std::bit_cast<std::array<Row, row_count_of<Record>>>(record);
}

template <class Record> Record record_in(const Row* first) {
    std::array<Row, row_count_of<Record>> own{};
    std::copy_n(first, own.size(), own.begin());
    return std::bit_cast<Record>(own);
}

/// The first rows of an instance. Its extra rows follow.
struct NodeRecord {
    glm::mat3x4 matrix{1}; ///< The first three rows of the world matrix.
    std::uint32_t material_row = 0;
    std::uint32_t is_hidden = 0; ///< Only ever in one of many worlds.
    std::uint32_t id = 0;
    std::uint32_t label = 0;
    glm::vec4 color_scale{1};

    glm::mat4 world_matrix() const { return glm::transpose(glm::mat4(matrix)); }
};

/// A punctual light.
struct LightRecord {
    glm::vec3 power; ///< Colour times intensity.
    float cone_offset;
    glm::vec3 axis; ///< Toward the light.
    float cone_scale;
    glm::vec3 position;
    float inverse_range2;
    float decay;
    std::uint32_t casts_shadow = 0;
    glm::vec2 unused{0};
};

/// The start of the light table: a grid over the world. A `LightShadowsRecord` for each light follows.
struct LightGridRecord {
    glm::vec3 origin;
    float cells_per_metre;
    glm::ivec3 size;
    std::uint32_t first_cell_row; ///< Each cell's row holds the range of rows that name its lights.
};

struct LightShadowsRecord {
    std::uint32_t first_map_row = 0;
    std::uint32_t map_count = 0; ///< 0, 1, the 6 of a cube, or a sun's cascades and then its own.
    std::int32_t ray_slot = -1;  ///< Its number among the lights that cast, for shadow rays.
    std::uint32_t unused = 0;
};

struct ShadowMapRecord {
    glm::mat4 to_clip; ///< Of positions relative to `eye`.
    glm::vec3 eye;
    float layer;
    glm::vec2 texel; ///< Its side in metres: a constant, and so much for each metre from the eye.
    glm::vec2 unused{0};
};

/// An instance as the shaders of hits read it. The places count 32-bit words in its vertex buffer.
struct HitInstanceRecord {
    std::uint32_t positions = 0; ///< For posed geometry, this is instead the number of its first corner.
    std::uint32_t normals = 0;
    std::uint32_t tangents = 0;
    std::uint32_t colors = 0;
    std::uint32_t uvs = 0;
    std::uint32_t uv_set_stride = 0;
    std::int32_t first_index = -1; ///< Negative for a mesh without indices.
    std::uint32_t node_row = 0;
    std::uint32_t flags = 0; ///< Of `instance_flag`.
    std::int32_t first_emission =
        -1; ///< The row of its first triangle in the emitter table, if it is listed.
    std::uint32_t bin = 0;
    std::uint32_t unused = 0;
};

/// One child of a node of the light tree, with all the emitters below it.
struct EmitterClusterRecord {
    glm::vec3 centre;
    float radius;
    glm::vec3 directed_power; ///< The sum of each emitter's power times its normal.
    float undirected_power;
};

/// An emissive triangle.
struct EmitterRecord {
    glm::vec3 a;
    std::uint32_t emission_row; ///< The row that holds its mean emission.
    glm::vec3 b;
    std::uint32_t flags; ///< Its instance's.
    glm::vec3 c;
    float unused = 0;
};

} // namespace burnish::detail
