// Lenses that are no pinholes. A view's `to_clip` then maps the lens's image plane, as if it were a pinhole's, and this bends
// that pinhole's ray. lens_mapping.cpp does the same in doubles, and gives the sources.
#include "common/frame.glsl"

const int LENS_DISTORTED = 1;
const int LENS_FISHEYE = 2;
const int MAX_NEWTON_STEPS = 24;

bool has_lens(View view) { return view.perspective > 1.0; }
Lens lens_of(View view) { return frame.lenses[max(int(view.perspective) - 2, 0)]; }
// Whether it may look sideways and back.
bool is_wide(View view) { return has_lens(view) && lens_of(view).model != LENS_DISTORTED; }

vec2 distort(Lens lens, vec2 p) {
    float r2 = dot(p, p);
    vec3 powers = vec3(r2, r2 * r2, r2 * r2 * r2);
    float gain = (1.0 + dot(vec3(lens.k[0].xy, lens.k[1].x), powers)) / (1.0 + dot(lens.k[1].yzw, powers));
    vec2 tangential = lens.k[0].wz;
    return p * (gain + 2.0 * dot(tangential, p)) + (tangential + lens.k[2].xz + lens.k[2].yw * r2) * r2;
}

vec2 within_radius(vec2 p, float radius) { return p * min(1.0, radius / max(length(p), 1e-20)); }

vec4 undistort(Lens lens, vec2 place) {
    const float STEP = 1e-3;
    float scale = 1.0 + length(place);
    vec2 p = within_radius(place, 0.5 * lens.limit);
    float error;
    int steps = 0;
    do {
        vec2 here = distort(lens, p);
        error = distance(here, place);
        mat2 slopes = mat2(distort(lens, p + vec2(STEP, 0.0)) - here, distort(lens, p + vec2(0.0, STEP)) - here) / STEP;
        p = within_radius(p + inverse(slopes) * (place - here), 0.5 * (length(p) + lens.limit));
    } while (error > 1e-6 * scale && ++steps < MAX_NEWTON_STEPS);
    return vec4(normalize(vec3(p, 1.0)), error < 1e-5 * scale);
}

// A GPU's own sine and cosine are off by up to 2^-11, which would be a pixel. This is Taylor's series at a quarter of the
// angle, doubled twice. It returns the cosine first.
vec2 precise_turn(float angle) {
    float x = 0.25 * angle;
    float x2 = x * x;
    vec2 turn = vec2(1.0 - x2 / 2.0 * (1.0 - x2 / 12.0 * (1.0 - x2 / 30.0 * (1.0 - x2 / 56.0))),
                     x * (1.0 - x2 / 6.0 * (1.0 - x2 / 20.0 * (1.0 - x2 / 42.0 * (1.0 - x2 / 72.0)))));
    turn = vec2(turn.x * turn.x - turn.y * turn.y, 2.0 * turn.x * turn.y);
    return vec2(turn.x * turn.x - turn.y * turn.y, 2.0 * turn.x * turn.y);
}

vec4 unproject_fisheye(Lens lens, vec2 place) {
    float radius = length(place);
    float angle = min(radius, 0.5 * lens.limit);
    float error;
    int steps = 0;
    do {
        float a2 = angle * angle;
        vec4 terms = lens.k[0] * vec4(a2, a2 * a2, a2 * a2 * a2, a2 * a2 * a2 * a2);
        error = radius - angle * (1.0 + dot(terms, vec4(1.0)));
        angle = clamp(angle + error / (1.0 + dot(terms, vec4(3.0, 5.0, 7.0, 9.0))), 0.5 * angle, 0.5 * (angle + lens.limit));
    } while (abs(error) > 2e-6 && ++steps < MAX_NEWTON_STEPS);
    vec2 turn = precise_turn(angle);
    return vec4(place * (turn.y / max(radius, 1e-20)), turn.x, abs(error) < 2e-5);
}

vec4 unproject_equirectangular(vec2 place) {
    vec2 longitude = precise_turn(place.x);
    vec2 latitude = precise_turn(place.y);
    return vec4(latitude.x * longitude.y, latitude.y, latitude.x * longitude.x, 1.0);
}

// The unit direction that is seen at a point of the screen; and 1, or 0 if no light reaches that point.
vec4 lens_ray(View view, vec2 screen) {
    vec4 across;
    vec4 down;
    ray_planes(view, screen, across, down);
    mat3 axes = view_axes(view) * mat3(1.0, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, -1.0); // OpenCV's.
    vec3 pinhole = cross(down.xyz, across.xyz) * axes;
    if (!has_lens(view)) return vec4(normalize(axes * pinhole), 1.0);
    Lens lens = lens_of(view);
    vec3 on_sensor = lens.untilt * pinhole;
    vec2 place = on_sensor.xy / on_sensor.z;
    vec4 ray = lens.model == LENS_DISTORTED ? undistort(lens, place) : lens.model == LENS_FISHEYE ? unproject_fisheye(lens, place) : unproject_equirectangular(place);
    return vec4(axes * ray.xyz, ray.w);
}

// The direction at a place in the picture, in the last column, and before it how that changes to the next pixel in x and y.
mat3 lens_differentials(View view, vec2 pixel) {
    // The steps lead toward the middle, and so stay inside the lens's circle.
    vec2 inward = mix(vec2(0.25), vec2(-0.25), greaterThan(pixel * frame.pixel_size, vec2(1.0)));
    vec3 ray = lens_ray(view, to_screen(pixel)).xyz;
    return mat3((lens_ray(view, to_screen(pixel + vec2(inward.x, 0.0))).xyz - ray) / inward.x,
                (lens_ray(view, to_screen(pixel + vec2(0.0, inward.y))).xyz - ray) / inward.y, ray);
}
