// Widens a point, a line or an edge into a rectangle on the screen, from which stroke.glsl cuts a disc or a capsule. Round
// ends make clean joints, with no need to know the neighbours.
#include "mesh/varyings.glsl"
#include "mesh/depth_bias.glsl"

#ifdef STROKE_POINT
layout(points) in;
const int START = 0;
const int END = 0;
#endif
#ifdef STROKE_LINE
layout(lines) in;
const int START = 0;
const int END = 1;
#endif
#ifdef STROKE_EDGE
layout(lines_adjacency) in; // The first and the last vertex are the far corners of the two faces.
const int START = 1;
const int END = 2;
#endif
layout(triangle_strip, max_vertices = 8) out;

in Varyings {
#include "mesh/varyings.inc"
} vertices[];

flat out vec4 stroke_ends; // In pixels.

#undef SMOOTH
#undef FLAT
#define SMOOTH(type, name) point.name = mix(vertices[START].name, vertices[END].name, along);
#define FLAT(type, name) point.name = vertices[START].name;

void blend_vertices(float along) {
#include "mesh/varyings.inc"
}

#ifdef STROKE_EDGE
// How fast a face comes toward the eye, as one goes from the edge across it on the screen.
float slope_of_face(vec3 far_corner, vec3 to_eye) {
    vec3 edge = safe_normalize(vertices[END].position - vertices[START].position);
    vec3 inward = safe_normalize(far_corner - vertices[START].position);
    vec3 across = safe_normalize(cross(edge, to_eye));
    vec3 normal = cross(edge, inward);
    return -sign(dot(across, inward)) * dot(normal, across) / (dot(normal, to_eye) + 1e-12);
}
#endif

// A stroke's depth bias, in pixel widths. An edge takes only what its own faces need, since any more would
// let hidden edges show through.
float depth_bias(View view, vec3 position, float radius) {
#ifdef STROKE_EDGE
    vec3 to_eye = toward_eye(view, position);
    return 0.5 + radius * clamp(max(slope_of_face(vertices[0].position, to_eye), slope_of_face(vertices[3].position, to_eye)), 1.0, 8.0);
#else
    return 2.0 + radius * (START == END ? 1.0 : 2.0);
#endif
}

// The part of the segment, from 0 to 1, that lies past the near plane and within `margin` pixels of the picture.
vec2 visible_part(vec4 start, vec4 end, float margin) {
    vec2 reach = 1.0 + margin * frame.pixel_size;
    vec4 planes[5] = vec4[](vec4(0, 0, -1, 1), vec4(1, 0, 0, reach.x), vec4(-1, 0, 0, reach.x), vec4(0, 1, 0, reach.y), vec4(0, -1, 0, reach.y));
    vec2 part = vec2(0.0, 1.0);
    for (int i = 0; i < 5; ++i) {
        vec2 heights = vec2(dot(planes[i], start), dot(planes[i], end));
        if (heights.x < 0.0) part.x = max(part.x, heights.y < 0.0 ? 2.0 : heights.x / (heights.x - heights.y));
        if (heights.y < 0.0) part.y = min(part.y, heights.x < 0.0 ? -1.0 : heights.x / (heights.x - heights.y));
    }
    return part;
}

vec2 pixel_of(vec4 clip) { return (clip.xy / clip.w * vec2(1.0, -1.0) + 1.0) / frame.pixel_size; }

// Two vertices of the strip, to either side of a place that is `ahead` pixels from `clip`.
void emit_across(float along, vec4 clip, vec2 ahead, vec2 aside, vec4 ends) {
    for (float side = -1.0; side < 2.0; side += 2.0) {
        blend_vertices(along);
        stroke_ends = ends;
        gl_PrimitiveID = gl_PrimitiveIDIn;
#ifdef MULTI_VIEW
        gl_Layer = vertices[START].view;
#endif
        gl_Position = vec4(clip.xy + (ahead + aside * side) * frame.pixel_size * vec2(1.0, -1.0) * clip.w, min(clip.z, clip.w), clip.w);
        EmitVertex();
    }
}

void main() {
    blend_vertices(0.0);
    enter_scene();
    View view = this_view();
    float radius = 0.5 * extra_floats(STROKE_ROW).x;
    vec2 part = visible_part(view.to_clip * vec4(vertices[START].position, 1.0), view.to_clip * vec4(vertices[END].position, 1.0), radius + 1.0);
    if (!(part.x <= part.y)) return;
    vec3 first = mix(vertices[START].position, vertices[END].position, part.x);
    vec3 last = mix(vertices[START].position, vertices[END].position, part.y);
    vec4 start = to_clip_with_bias(view, first, depth_bias(view, first, radius));
    vec4 end = to_clip_with_bias(view, last, depth_bias(view, last, radius));
    vec4 ends = vec4(pixel_of(start), pixel_of(end));
    vec2 ahead = (distance(ends.xy, ends.zw) > 1e-3 ? normalize(ends.zw - ends.xy) : vec2(1.0, 0.0)) * (radius + 0.02);
    vec2 aside = vec2(-ahead.y, ahead.x);
    emit_across(part.x, start, -ahead, aside, ends);
#ifndef STROKE_POINT
    emit_across(part.x, start, vec2(0.0), aside, ends);
    emit_across(part.y, end, vec2(0.0), aside, ends);
#endif
    emit_across(part.y, end, ahead, aside, ends);
}
