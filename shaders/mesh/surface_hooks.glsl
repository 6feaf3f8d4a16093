// What hooks in the fragment shader can name, besides what hooks.glsl has.

void surface_hooks(inout Surface s);
void clip_hooks(Surface s);
void finish_hooks(Surface s, inout vec4 color);

// `normal`, tilted by the texel of a normal map that was read at `uv`.
vec3 mapped_normal(vec3 normal, vec2 uv, vec4 texel, float scale) {
#ifdef DOUBLE_SIDED
    scale *= side();
#endif
    return safe_normalize(derived_frame(normal, dFdx(uv), dFdy(uv)) * decode_normal(texel, scale));
}

// `normal`, tilted by a height that rises by `rise` metres from this pixel to the next in x and in y. Mikkelsen,
// "Bump Mapping Unparametrized Surfaces on the GPU", 2010.
vec3 bumped_normal(vec3 normal, vec2 rise) {
    vec3 across_y = cross(point.position_dy, normal);
    vec3 across_x = cross(normal, point.position_dx);
    float area = dot(point.position_dx, across_y);
    return area == 0.0 ? normal : normalize(normal - (rise.x * across_y + rise.y * across_x) / area);
}

// Reads a texture that repeats at one of eight offsets, which slow noise chooses and blends, so that no pattern
// shows. After Quilez, "Texture Repetition", 2015.
vec2 tile_offset(float number) { return vec2(hash(ivec3(number, 0, 0)), hash(ivec3(number, 1, 0))); }
float tile_choice(vec2 uv) { return 8.0 * noise(vec3(0.4 * uv, 0.0)); }
#define read_tile(read, map, uv, next) read(map, (uv) + tile_offset(floor(tile_choice(uv)) + next), dFdx(uv), dFdy(uv))
#define blend_tiles(read, map, uv) mix(read_tile(read, map, uv, 0.0), read_tile(read, map, uv, 1.0), smoothstep(0.3, 0.7, fract(tile_choice(uv))))
#define texture_untiled(map, uv) blend_tiles(textureGrad, map, uv)
#define packed_texture_untiled(map, uv) blend_tiles(packed_textureGrad, map, uv)

#ifdef LIT
vec3 environment_specular(vec3 direction, float roughness);
#else
vec3 environment_diffuse(vec3 normal) { return vec3(0.0); }
vec3 environment_specular(vec3 direction, float roughness) { return vec3(0.0); }
#endif

#ifdef READS_SCENE_COLOR
#include "mesh/scene_color.glsl"

vec3 scene_color(vec2 offset) {
    vec2 size = vec2(textureSize(scene_colors, 0).xy);
    vec3 beyond = environment_specular(-point.to_eye, 0.0);
    return read_scene_color(this_view(), (point.pixel + offset * size.y) / size, 0.0, beyond).rgb;
}
#else
vec3 scene_color(vec2 offset) { return vec3(0.0); }
#endif
vec3 scene_color() { return scene_color(vec2(0.0)); }

const float NOTHING_BEHIND = 1e18;

#ifdef READS_SCENE_POSITION
layout(binding = SCENE_DEPTH_UNIT) uniform sampler2DArray scene_depths;

float scene_distance() {
    float depth = texelFetch(scene_depths, ivec3(point.pixel, this_view_index()), 0).x;
    vec4 own = this_view().to_clip * vec4(point.position, 1.0);
    vec4 step = this_view().to_clip * vec4(-point.to_eye, 0.0);
    return depth > 0.0 ? (depth * own.w - own.z) / (step.z - depth * step.w) : NOTHING_BEHIND;
}
#else
float scene_distance() { return NOTHING_BEHIND; }
#endif
vec3 scene_position() { return point.position + globals.eye - point.to_eye * scene_distance(); }
