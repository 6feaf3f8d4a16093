// The front end for deferred shading: fills the SurfacePoint from a fragment, with the derivatives that a rasteriser would give.
#include "deferred/fragment.glsl"
#include "mesh/triangle.glsl"
#ifdef HAS_LENS
#include "common/lens.glsl"
#endif

#define filter_map textureGrad

float sum_of(vec3 v) { return v.x + v.y + v.z; }

// The clip coordinates x, y and w of the three corners, with that place of the picture as the middle of the screen.
mat3 project_corners(View view, vec2 pixel) {
#ifdef HAS_LENS
    if (has_lens(view)) { // Close to one ray, any lens is a pinhole.
        mat3 around = transpose(inverse(lens_differentials(view, pixel)) * mat3(corners[0].position, corners[1].position, corners[2].position));
        return mat3(around[0] * frame.pixel_size.x, around[1] * -frame.pixel_size.y, around[2]);
    }
#endif
    vec2 screen = to_screen(pixel);
    mat4x3 clip = transpose(view.to_clip * mat3x4(vec4(corners[0].position, 1.0), vec4(corners[1].position, 1.0), vec4(corners[2].position, 1.0)));
    return mat3(clip[0] - screen.x * clip[3], clip[1] - screen.y * clip[3], clip[3]);
}

// The barycentrics at which the fragment is shaded, and how they change from pixel to pixel. The corners' weights are linear
// on the screen until they are normalised (Olano and Greer, "Triangle Scan Conversion using 2D Homogeneous Coordinates", 1997).
vec2 locate(Fragment fragment, View view, out mat2 steps) {
    vec2 own_sample = sample_position(fragment.leader);
    mat3 clip = project_corners(view, vec2(fragment.texel.xy) + own_sample);
    // Scaled to about 1, so that the products neither overflow nor vanish.
    clip *= 1.0 / max(max_component(abs(clip[2])), 1e-30);
    vec3 x = clip[0];
    vec3 y = clip[1];
    vec3 w = clip[2];
    vec3 weights = cross(x, y);
    float orientation = sum_of(weights) < 0.0 ? -1.0 : 1.0;
    weights *= orientation;
    mat2x3 gradient = mat2x3(cross(y, w) * frame.pixel_size.x, cross(x, w) * frame.pixel_size.y) * orientation;
#ifdef ANTI_ALIASED
    // From the leading sample toward the centroid of all, as far as the triangle reaches.
    vec3 change = gradient * (msaa_centroid(fragment.samples) - own_sample);
    weights += change * saturate(-max_component(-(max(weights, 0.0) + 1e-30) / max(-change, 1e-30)));
#endif
    vec3 inside = max(weights, 1e-30);
    vec2 at = inside.yz / sum_of(inside);
#ifdef FOLLOWS_PIXEL_RAY
    // A rasteriser rounds the corners, so the pixel's centre may lie a 256th of a pixel outside them. Only edge on is that far.
    vec2 on_ray = weights.yz / sum_of(weights);
    vec3 slide = mat2x3(corners[1].position - corners[0].position, corners[2].position - corners[0].position) * (on_ray - at);
    at = length(slide) < 0.01 * length(corners[0].position) ? on_ray : at;
#endif
    steps = mat2(gradient[0].yz - at * sum_of(gradient[0]), gradient[1].yz - at * sum_of(gradient[1])) / max(sum_of(inside), 1e-18);
    return at;
}

// On a GPU the fragments are not sorted, and each bin's shader passes over those of the others.
bool is_in_bin(Fragment fragment) { return fragment.instance >= 0 && HIT_INSTANCE_BIN(fragment.instance * HIT_INSTANCE_ROWS) == range.z; }

void read_fragment(Fragment fragment) {
#ifdef MULTI_VIEW
    point.view = fragment.texel.z;
#endif
    enter_scene();
    View view = this_view();
    vec3 size = read_triangle(fragment.instance, fragment.triangle, view.eye);
    mat2 steps;
    vec2 at = locate(fragment, view, steps);
    blend_corners(at, steps);
    point.to_eye = toward_eye(view, point.position);
    point.pixel = vec2(fragment.texel.xy) + 0.5;
    float extent;
    face_eye(measure_triangle(extent), at, size + abs(view.eye - trace.anchor));
    geometry.position += view.eye - trace.anchor;
    // Edge on, rounding may show the side that was culled.
    point.is_front = has(geometry.flags, INSTANCE_CULLS_BACK) || (point.is_front && !has(geometry.flags, INSTANCE_CULLS_FRONT));
}
