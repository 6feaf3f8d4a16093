/// What the path tracer's shaders and the intersectors share. shaders/trace/records.glsl has the same
/// structs, and gets the constants from here.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <cstdint>

namespace burnish::detail {

/// A ray meets an instance if they share one of the first four bits.
namespace instance_flag {
inline constexpr std::uint32_t camera = 1U << 0U; ///< Camera rays, which alone respect face culling.
inline constexpr std::uint32_t sharp = 1U << 1U;  ///< Rays of glossy and mirror lobes.
inline constexpr std::uint32_t casts = 1U << 2U;  ///< Shadow rays, and those of rough lobes.
inline constexpr std::uint32_t query = 1U << 3U;  ///< Those of `cast_rays`.
inline constexpr std::uint32_t opaque = 1U << 4U; ///< It stops a shadow ray without being shaded.
inline constexpr std::uint32_t culls_front = 1U << 5U;
inline constexpr std::uint32_t culls_back = 1U << 6U;
inline constexpr std::uint32_t reversed = 1U << 7U; ///< Its stored triangles wind clockwise at the front.
inline constexpr std::uint32_t mirrored = 1U << 8U; ///< In the world they do.
inline constexpr std::uint32_t deferred = 1U << 9U; ///< It is shaded from fragments, below the best quality.
inline constexpr std::uint32_t clips = 1U << 10U;   ///< Its shader may let a camera ray through.
inline constexpr std::uint32_t moves = 1U << 11U;   ///< Each scene of a stack has its own matrix for it.
inline constexpr std::uint32_t visibility = camera | sharp | casts | query;
} // namespace instance_flag

/// The ray of a path, in the world less the scene's anchor. It has ended if `t_max` is 0.
///
/// It meets what lies past `t_min`, and at `t_min` itself the instances numbered below `last_instance`. Of
/// hits at one distance the highest instance comes first. So a ray that goes on through a surface misses no
/// coplanar one.
struct Ray {
    glm::vec3 origin;
    float t_min;
    glm::vec3 direction;
    float t_max;
    glm::vec3 throughput;
    float pdf;
    std::uint32_t flags; ///< The visibility bits, and above them the path's own state.
    std::int32_t last_instance;
    std::uint32_t cone; ///< Its width at the origin and its spread, as the upper halves of two floats.
    float emitter_total;
};

struct ShadowRay {
    glm::vec3 origin;
    float t_min;
    glm::vec3 direction;
    float t_max;
    glm::vec4 contribution; ///< What it adds to its path's `radiance` if it arrives.
    glm::vec4 absorption;   ///< And in w its scene in a stack.
};

struct Hit {
    glm::vec2 barycentrics; ///< The weights of the second and the third corner.
    std::int32_t triangle;
    std::int32_t instance;
    float t;
    glm::vec3 unused;
};

/// What one path has gathered. The members' meanings are in records.glsl.
struct PathResult {
    glm::vec4 radiance;
    glm::vec4 direct;
    glm::vec4 unlit;
    glm::vec4 albedo;
    glm::vec4 normal;
    glm::vec4 first_hit;
};

/// The answer to a query, which takes the place of a `PathResult`.
struct QueryResult {
    glm::vec3 position;
    float distance;
    glm::vec3 normal;
    std::uint32_t triangle_number; ///< From 1, and 0 for a miss.
    glm::vec3 emission;            ///< Times the surface's coverage, even where that is too low for a hit.
    std::uint32_t id;
    std::uint32_t label;
    std::uint32_t posed_triangle; ///< Its number among those that rays meet, which tessellation multiplies.
    glm::vec2 barycentrics;
    std::array<glm::vec4, 2> unused;
};
static_assert(sizeof(QueryResult) == sizeof(PathResult));

/// In the flags of a path whose `radiance` is a sample for the radiance cache. Its cell is in `unlit`.
inline constexpr std::uint32_t path_trains_cache = 1U << 11U;

struct CacheEntry {
    glm::vec3 nits{0};
    std::uint32_t key = 0;
};

inline constexpr std::size_t media_bytes = 64;

struct TraceUniforms {
    glm::vec3 anchor{0};
    std::int32_t sky_levels = 0;
    glm::vec3 eye{0};
    std::uint32_t seed = 0;
    glm::vec3 casters_centre{0};
    float softness = 0;
    glm::ivec2 size{1};
    std::int32_t first_pixel = 0;
    std::int32_t wave_samples = 1;
    std::int32_t first_sample = 0;
    std::int32_t passes = 1;
    std::int32_t bounces = 0;
    float min_roughness = 0;
    float aperture = 0;
    float focus_distance = 1;
    glm::vec2 pixel_cone{0};
    std::uint32_t cache_size = 0;
    std::uint32_t trains_cache = 0;
    std::int32_t first_fragment = 0;
    std::int32_t fragment_count = 0;
};

/// The bindings of storage buffers.
namespace storage {
inline constexpr int rays = 0;
inline constexpr int fragments = 0;
inline constexpr int hits = 1;
inline constexpr int shadow_rays = 2;
inline constexpr int results = 3;
inline constexpr int queue = 4;
inline constexpr int media = 5;
inline constexpr int cleared = 6;
inline constexpr int radiance_cache = 6;
inline constexpr int indices = 7;
// An intersector's shaders use these in place of the last three, since OpenGL promises only eight.
inline constexpr int bvh = 5;
inline constexpr int bins = 6;
inline constexpr int ranks = 7;
} // namespace storage

/// The texture units of the wave's buffers and of a bin's vertices. Rasterising uses them for other things.
/// None is that of the shadow maps, whose sampler NVIDIA refuses beside a texture that is no depth.
namespace trace_unit {
inline constexpr int hits = 1;
inline constexpr int results = 12;
inline constexpr int vertices = 6;
inline constexpr int rays = 11;
inline constexpr int fragments = 11;
} // namespace trace_unit

/// The layers of a picture's sums, and of the denoiser's images.
namespace sum_layer {
inline constexpr int radiance = 0;
inline constexpr int direct = 1;
inline constexpr int unlit = 2;
inline constexpr int albedo = 3;
inline constexpr int normal = 4;
inline constexpr int catcher = 5;
inline constexpr int block_radiance = 6;
inline constexpr int block_albedo = 7;
inline constexpr int count = 8;
} // namespace sum_layer
namespace denoise_layer {
inline constexpr int light = 0;   ///< And the next.
inline constexpr int catcher = 2; ///< And the next.
inline constexpr int normal = 4;
inline constexpr int albedo = 5;
inline constexpr int count = 6;
} // namespace denoise_layer

/// Threads in a group of a shader that works through a queue.
inline constexpr int queue_group_size = 64;
/// The deepest that one BVH may be, since its traversal has a stack of fixed size.
inline constexpr int max_bvh_depth = 31;

} // namespace burnish::detail
