// The state of a wave's paths between one shader and the next. ray_records.hpp has the C++ side.
#include "trace/uniforms.glsl"

struct Ray {
    vec3 origin;
    float t_min;
    vec3 direction;
    float t_max; // 0 once the path has ended.
    vec3 throughput;
    float pdf; // The BRDF's pdf of `direction`, for MIS. 0 if no light sample could have found it.
    uint flags;
    int last_instance;
    uint cone;
    float emitter_total; // An estimate of the lux from all emitters at its origin, for MIS.
};

// The path's state, above the visibility bits of `flags`.
const uint PATH_HAS_FIRST_HIT = 1u << 4;   // A camera ray has chosen the layer that it scatters from.
const uint PATH_SEES_BACKGROUND = 1u << 5; // It has met only glass.
const uint PATH_IS_GUIDE = 1u << 6;        // It has met only mirrors and clear glass, so its surface guides the denoiser.
const uint PATH_HAS_SCATTERED = 1u << 7;   // It has left a surface that could have seen lights through glass.
const uint PATH_IS_DIFFUSE = 1u << 8;      // It has had a rough bounce.
const uint PATH_IS_DISPERSED = 1u << 9;    // It carries one wavelength.
const uint PATH_MET_CATCHER = 1u << 10;
// Bit 11 is PATH_TRAINS_CACHE, which C++ reads too.
const int BOUNCE_SHIFT = 12; // 8 bits count its bounces.
const int LAYER_SHIFT = 20;  // The rest count the surfaces that it has gone straight through.

bool has(uint flags, uint flag) { return (flags & flag) != 0u; }

struct ShadowRay {
    vec3 origin;
    float t_min;
    vec3 direction;
    float t_max;
    vec4 contribution;
    vec4 absorption; // For each metre, in the volumes that it is in; and its scene in a stack.
};

struct Hit {
    vec2 barycentrics;
    int triangle;
    int instance;
    float t;
};

// All but `radiance` is free of the light's noise. Colours are premultiplied.
struct PathResult {
    vec4 radiance;  // Reflected nits; and the light that reaches a shadow catcher.
    vec4 direct;    // Nits emitted straight toward the camera; and the coverage of lit surfaces and the sky.
    vec4 unlit;     // The display colour and the coverage of unlit surfaces.
    vec4 albedo;    // The denoiser's guide; and the distance, times the weight below.
    vec4 normal;    // The denoiser's guide; and the light that would reach a shadow catcher if nothing cast.
    vec4 first_hit; // Its distance and instance; the weight of all lit layers; and a shadow catcher's, or
                    // less than 0 the share of a transparent background that shows through glass.
};

struct QueryResult {
    vec3 position;
    float distance;
    vec3 normal;
    uint triangle_number;
    vec3 emission;
    uint id;
    uint label;
    uint posed_triangle;
    vec2 barycentrics;
    vec4 unused[2];
};

layout(std430, binding = RAYS_BUFFER) buffer Rays { Ray rays[]; };
layout(std430, binding = SHADOW_RAYS_BUFFER) buffer ShadowRays { ShadowRay shadow_rays[]; };
#ifdef QUERIES
layout(std430, binding = RESULTS_BUFFER) buffer Results { QueryResult results[]; };
#else
layout(std430, binding = RESULTS_BUFFER) buffer Results { PathResult results[]; };
#endif
layout(std430, binding = QUEUE_BUFFER) buffer Queue { int queue[]; };

// Each hit takes two vectors, since an array of `Hit` would have another stride than in C++.
layout(std430, binding = HITS_BUFFER) writeonly buffer Hits { uvec4 hit_rows[]; };

// The same buffers as textures, which llvmpipe reads three times as quickly. They do not show what this dispatch has written.
layout(binding = RAYS_UNIT) uniform usamplerBuffer ray_texture;
layout(binding = HITS_UNIT) uniform usamplerBuffer hit_texture;
layout(binding = RESULTS_UNIT) uniform usamplerBuffer result_texture;

vec4 load_floats(usamplerBuffer rows, int row) { return uintBitsToFloat(texelFetch(rows, row)); }

Ray load_ray(int path) {
    vec4 start = load_floats(ray_texture, 4 * path);
    vec4 aim = load_floats(ray_texture, 4 * path + 1);
    vec4 carried = load_floats(ray_texture, 4 * path + 2);
    uvec4 rest = texelFetch(ray_texture, 4 * path + 3);
    return Ray(start.xyz, start.w, aim.xyz, aim.w, carried.rgb, carried.a, rest.x, int(rest.y), rest.z, uintBitsToFloat(rest.w));
}

Hit load_hit(int item) {
    uvec4 row = texelFetch(hit_texture, 2 * item);
    return Hit(uintBitsToFloat(row.xy), int(row.z), int(row.w), load_floats(hit_texture, 2 * item + 1).x);
}

PathResult load_result(int path) {
    int row = 6 * path;
    return PathResult(load_floats(result_texture, row), load_floats(result_texture, row + 1), load_floats(result_texture, row + 2),
                      load_floats(result_texture, row + 3), load_floats(result_texture, row + 4), load_floats(result_texture, row + 5));
}

void store_hit(int item, Hit hit) {
    hit_rows[2 * item] = uvec4(floatBitsToUint(hit.barycentrics), hit.triangle, hit.instance);
    hit_rows[2 * item + 1].x = floatBitsToUint(hit.t);
}

uint pack_cone(vec2 cone) { return (floatBitsToUint(cone.x) & 0xffff0000u) | floatBitsToUint(cone.y) >> 16; }
vec2 unpack_cone(uint cone) { return uintBitsToFloat(uvec2(cone & 0xffff0000u, cone << 16)); }
