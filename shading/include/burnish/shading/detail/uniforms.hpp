/// What the renderer binds for the shaders: uniform blocks, texture units and vertex attributes. The
/// blocks match shaders/common/frame.glsl.
#pragma once

#include <burnish/shading/shader_key.hpp>

#include <glm/mat3x4.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace burnish::detail {

/// A `LensMapping`.
struct LensUniforms {
    std::array<float, 12> k{};
    glm::mat3x4 untilt{1};
    std::int32_t model = 0;
    float limit = 0;
    glm::vec2 unused{0};
};

/// The most different lenses, other than pinholes, that the views of one batch may have.
inline constexpr int max_lenses = 4;

struct FrameUniforms {
    glm::vec2 environment_turn{1, 0};
    float environment_gain = 0;
    std::int32_t environment_size = 0;
    glm::ivec3 light_counts{0};
    std::int32_t light_row = 0;
    float sky_gain = 0;
    float time = 0;
    std::uint32_t writes_display = 0;
    std::int32_t first_view = 0;
    glm::vec2 pixel_size{0};
    float shadow_strength = 0;
    float shadow_bias = 0;
    std::uint32_t shows_sky = 0;
    float sky_blur = 0;
    float bloom = 0;
    std::uint32_t pre_exposed = 0;
    std::int32_t stack_stride = 0;
    std::uint32_t has_nearer_layer = 0;
    std::uint32_t has_farther_layer = 0;
    std::uint32_t keeps_solid_parts = 0;
    glm::mat3x4 sun_directions{0};
    glm::mat3x4 sun_diffuse{0};
    glm::vec3 cascade_centre{0};
    float cascade_radius = 1;
    float occlusion_reach = 0;
    float label_alpha = 0.5f;
    glm::vec2 unused{0};
    glm::vec4 photo_window{0};
    std::array<LensUniforms, max_lenses> lenses{};
};

struct ViewUniforms {
    glm::mat4 to_clip{1};
    glm::vec3 eye{0};
    float perspective = 1; ///< 0 if orthographic, 1 for a pinhole, and else 2 plus the number of its lens.
    glm::vec3 back{0, 0, 1};
    float exposure = 1;
    glm::vec4 background{0};
    // For a stack of scenes, in which each view has its own.
    glm::vec2 sky_turn{1, 0};
    float sky_scale = 1;
    std::int32_t scene = 0;

    bool operator==(const ViewUniforms&) const = default;
};

/// They must fit the 16 KB that every device allows a uniform block.
inline constexpr int max_views = 128;

namespace block {
inline constexpr int frame = 0;
inline constexpr int views = 1;
inline constexpr int trace = 2;
} // namespace block

namespace unit {
inline constexpr int rows = 0;
inline constexpr int deformation = 1;
inline constexpr int brdf_table = 2;
inline constexpr int environment = 3;
inline constexpr int light_table = 4;
inline constexpr int shadows = 5;
inline constexpr int scene_color = 6;
inline constexpr int hit_instances = 7;
inline constexpr int emitters = 8;
inline constexpr int sky_table = 9;
inline constexpr int sky = 10;
inline constexpr int layer_depths = emitters; ///< And the next. Only rays need the two that they replace.
inline constexpr int ambient_occlusion = sky; ///< Only paths need that.
inline constexpr int scene_depth = 12;
inline constexpr int packed_maps = 13;
inline constexpr int first_map = 14;
inline constexpr int photo = first_map + 2; ///< No shader that reads it has maps, or more than two targets.
} // namespace unit

/// A material has at most this many maps, which brings a fragment shader to the 32 samplers that every
/// desktop driver allows. Any further textures of its effects are packed into a buffer.
inline constexpr int max_samplers = 19;

/// The location of a tessellation shader's `first_triangle`.
inline constexpr int first_triangle_uniform = 0;

namespace attribute {
inline constexpr int instance = 0;
inline constexpr int position = 1;
inline constexpr int normal = 2;
inline constexpr int tangent = 3;
inline constexpr int color = 4;
inline constexpr int first_uv = 5;
inline constexpr int uv_aov = 15;
inline constexpr int count = 16;
} // namespace attribute

/// The mesh's UV sets that a shader reads, in the order of their attributes.
std::vector<std::uint8_t> uv_sets_of(const SurfaceKey& key);

} // namespace burnish::detail
