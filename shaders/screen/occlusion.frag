// SSAO at half the resolution, with visibility bitmasks (Therrien, Levesque and Gilet, "Screen Space Indirect Lighting with
// Visibility Bitmask", 2023). An occluder has a limited thickness, so what stands far in front throws no halo.
//
// The slices and steps repeat in squares of 4 by 4 texels, which blur_occlusion.frag averages exactly.
#include "screen/samples.glsl"

layout(binding = FIRST_MAP_UNIT) uniform sampler2DArray depths;
layout(binding = FIRST_MAP_UNIT + 1) uniform sampler2DArray normals;

// The visibility; the depth; how far a neighbour's depth may differ on the same surface; and the normal in three bytes,
// with a fourth that keeps the float finite.
layout(location = 0) out vec4 out_occlusion;

const int SLICES = 2;
const int STEPS = 4;
const float DEFAULT_REACH = 0.25; // Of the picture's height.

#ifdef HAS_LENS
#include "trace/camera.glsl"

// Through a lens, a depth is the distance along the pixel's ray.
void unproject(View view) {}

vec3 point_at(ivec2 pixel, float depth) {
    vec3 origin;
    vec3 direction;
    camera_ray(this_view(), vec2(pixel) + 0.5, origin, direction);
    return origin + direction * depth;
}

vec3 step_across(ivec2 pixel, float depth, vec2 across) {
    vec3 here = point_at(pixel, depth);
    return mat2x3(point_at(pixel + ivec2(1, 0), depth) - here, point_at(pixel + ivec2(0, 1), depth) - here) * across;
}
#else
// A pixel's point is `origins * p + directions * p * depth`, where p is (x, y, 1) in pixels.
mat3 origins;
mat3 directions;

void unproject(View view) {
    mat4 rows = transpose(view.to_clip);
    mat3 to_world = inverse(transpose(mat3(rows[0].xyz, rows[1].xyz, -view.back)));
    mat3 from_pixel = mat3(frame.pixel_size.x, 0.0, 0.0, 0.0, -frame.pixel_size.y, 0.0, to_screen(vec2(0.5)), 0.0);
    mat3 along_axis = mat3(vec3(0.0), vec3(0.0), vec3(0.0, 0.0, 1.0));
    mat3 shift = mat3(vec3(0.0), vec3(0.0), vec3(rows[0].w, rows[1].w, 0.0));
    directions = to_world * (from_pixel * view.perspective + along_axis);
    origins = to_world * (from_pixel - shift) * (1.0 - view.perspective);
}

vec3 point_at(ivec2 pixel, float depth) { return origins * vec3(pixel, 1.0) + directions * vec3(pixel, 1.0) * depth; }
vec3 step_across(ivec2 pixel, float depth, vec2 across) { return (origins + directions * depth) * vec3(across, 0.0); }
#endif

float depth_at(ivec2 pixel) { return texelFetch(depths, ivec3(pixel, view_index), 0).x; }

// The directions in one plane through the eye. Angles run from `to_eye` toward `tangent`.
struct Slice {
    vec3 to_eye;
    vec3 tangent;
    vec2 normal;   // The cosine and sine of the surface's normal, projected into the plane.
    vec2 horizons; // light_up_to() at the slice's two ends.
};

// Within 0.01 (Lagarde, "Inverse trigonometric functions GPU optimization for AMD GCN architecture", 2014).
float fast_acos(float x) {
    float angle = sqrt(saturate(1.0 - abs(x))) * (0.5 * PI - 0.156583 * abs(x));
    return x < 0.0 ? PI - angle : angle;
}

// The cosine-weighted solid angle between the eye and a direction, which is given as its cosine and sine. It is negative
// at negative angles (Jimenez et al., "Practical Real-Time Strategies for Accurate Indirect Occlusion", 2016, eq. 7).
float light_up_to(vec2 normal, vec2 d) {
    return 0.5 * (normal.x * d.y * abs(d.y) + normal.y * (fast_acos(d.x) - d.x * abs(d.y)));
}

Slice make_slice(vec3 to_eye, vec3 tangent, vec2 n) {
    n = vec2(max(n.x, 1e-3), n.y);
    return Slice(to_eye, tangent, n, vec2(light_up_to(n, vec2(n.y, -n.x)), light_up_to(n, vec2(-n.y, n.x))));
}

// From 0 to 32 across the slice, so that each bit stands for as much light. Below the surface it is the nearer end.
float place_in(Slice slice, vec2 offset) {
    float light = light_up_to(slice.normal, offset * inversesqrt(max(dot(offset, offset), 1e-36)));
    float share = saturate((light - slice.horizons.x) / (slice.horizons.y - slice.horizons.x));
    return 32.0 * (dot(offset, slice.normal) > 0.0 ? share : step(0.0, offset.y));
}

uint bits_below(float place) { return place >= 31.5 ? ~0u : (1u << int(place + 0.5)) - 1u; }

// The directions that one pixel's surface hides. It grows thinner toward the end of the reach, and so fades.
uint hidden_by(Slice slice, vec3 offset, vec3 normal, float reach) {
    float distance = length(offset);
    vec2 in_slice = vec2(dot(offset, slice.to_eye), dot(offset, slice.tangent));
    float back = place_in(slice, in_slice - vec2(min(4.0 * distance, reach), 0.0));
    float front = mix(place_in(slice, in_slice), back, smoothstep(0.5 * reach, reach, distance));
    return dot(offset, normal) > 0.05 * distance ? bits_below(front) ^ bits_below(back) : 0u;
}

void main() {
    View view = this_view();
    unproject(view);
    ivec2 size = textureSize(depths, 0).xy;
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = depth_at(pixel);
    vec3 position = point_at(pixel, depth);
    vec3 to_eye = toward_eye(view, position);
    vec3 normal = texelFetch(normals, ivec3(pixel, view_index), 0).xyz;
    normal = dot(normal, to_eye) < 0.0 ? -normal : normal;
    bool has_face = normal != vec3(0.0);

    float pixel_width = view_height(view, abs(depth)) / float(size.y);
    float reach = frame.occlusion_reach > 0.0 ? frame.occlusion_reach : DEFAULT_REACH * pixel_width * float(size.y);
    float reach_in_pixels = min(reach / max(pixel_width, 1e-30), float(max(size.x, size.y)));
    int cell = (pixel.x & 3) + 4 * (pixel.y & 3);

    vec2 sums = vec2(0.0);
    int number = 0;
    do {
        vec2 across = on_circle((float(number) + (float(cell) + 0.5) / 16.0) / float(2 * SLICES));
        vec3 side = step_across(pixel, depth, across);
        vec3 tangent = safe_normalize(side - to_eye * dot(side, to_eye));
        vec2 projected = vec2(dot(normal, to_eye), dot(normal, tangent));
        Slice slice = make_slice(to_eye, tangent, projected / max(length(projected), 1e-6));
        float jitter = (float((7 * cell + 8 * number) & 15) + 0.5) / 16.0;
        uint hidden = 0u;
        int i = 0;
        do {
            float pixels = 1.0 + reach_in_pixels * square((float(i >> 1) + jitter) / float(STEPS));
            ivec2 other = clamp(pixel + ivec2(round(across * ((i & 1) == 0 ? pixels : -pixels))), ivec2(0), size - 1);
            float other_depth = depth_at(other);
            hidden |= other_depth == 0.0 ? 0u : hidden_by(slice, point_at(other, other_depth) - position, normal, reach);
        } while (++i < 2 * STEPS && has_face);
        sums += vec2(float(bitCount(hidden)) / 32.0, 1.0) * length(projected) * (slice.horizons.y - slice.horizons.x);
    } while (++number < SLICES && has_face);

    float tolerance = 4.0 * pixel_width / max(dot(normal, to_eye), 0.1);
    out_occlusion = has_face ? vec4(1.0 - sums.x / max(sums.y, 1e-6), depth, tolerance, uintBitsToFloat(packSnorm4x8(vec4(normal, 0.5)))) : vec4(1.0, -1e30, 0.0, 0.0);
}
