// How alike the surfaces at two pixels are, by the guides, which have next to no noise.
#include "denoise/images.glsl"

// The layer that is read, the layer that is written, and the filter's level.
layout(location = 0) uniform ivec3 stage;

vec4 own_normal; // This pixel's normal, and in w its distance from the eye.
vec3 own_albedo;
vec2 slope;      // The screen-space gradient of that distance, per pixel.

// The smaller of the two differences, since the other may cross a silhouette.
float slope_along(ivec2 axis) {
    vec2 steps = vec2(read_image(pixel + axis, DENOISE_NORMAL).w - own_normal.w, own_normal.w - read_image(pixel - axis, DENOISE_NORMAL).w);
    return abs(steps.x) < abs(steps.y) ? steps.x : steps.y;
}

// The guides are those of the lit surfaces, and say nothing of a catcher.
bool has_guides() { return stage.x < DENOISE_CATCHER; }

void read_guides() {
    own_normal = read_image(pixel, DENOISE_NORMAL);
    own_albedo = has_guides() ? read_image(pixel, DENOISE_ALBEDO).rgb : vec3(1.0);
    slope = vec2(slope_along(ivec2(1, 0)), slope_along(ivec2(0, 1)));
}

struct Tap {
    vec4 signal;
    vec4 normal; // The normal, and in w the distance less what `slope` predicts.
    vec3 albedo;
};

Tap read_tap(ivec2 offset) {
    ivec2 place = pixel + offset;
    vec4 signal = is_inside(place) ? read_image(place, stage.x) : vec4(vec3(0.0), ABSENT);
    if (!has_guides()) return Tap(signal, own_normal, own_albedo);
    vec4 normal = read_image(place, DENOISE_NORMAL) - vec4(vec3(0.0), dot(slope, vec2(offset)));
    return Tap(signal, normal, read_image(place, DENOISE_ALBEDO).rgb);
}

const float NORMAL_WEIGHT = 6.0;
const float ALBEDO_WEIGHT = 50.0;

// The edge-stopping distance by normal, albedo and depth: 0 for the same surface. The tap's weight is
// exp(-distance).
float guide_distance(Tap other, ivec2 offset) {
    vec4 turn = other.normal - own_normal;
    vec3 tint = (other.albedo - own_albedo) / (other.albedo + own_albedo + 0.1);
    float pixel_width = dot(trace.pixel_cone, vec2(1.0, own_normal.w));
    float tolerance = (length(vec2(offset)) + 1.0) * (0.5 * length(slope) + pixel_width) + 1e-30;
    return NORMAL_WEIGHT * dot(turn.xyz, turn.xyz) + ALBEDO_WEIGHT * dot(tint, tint) + log(1.0 + min(square(turn.w / tolerance), 1e4));
}
