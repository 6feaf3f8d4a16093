// The end of stage 1: runs the vertex hooks on the point, and puts it on the screen.
#ifdef HAS_EFFECTS
#include "mesh/hooks.glsl"

void vertex_hooks(inout WorldVertex v);

void run_vertex_hooks() {
    begin_hooks();
    WorldVertex v;
    READ_POINT(v)
    v.to_eye = toward_eye(this_view(), point.position);
    v.normal = vec3(0.0);
#ifdef HAS_NORMALS
    v.normal = safe_normalize(point.normal);
#endif
    vec3 before = v.position;
    vertex_hooks(v);
    point.position += v.position - before; // What a hook leaves alone keeps its precision far from the origin.
#ifdef HAS_NORMALS
    point.normal = v.normal;
#endif
}
#endif

#ifndef HAS_FACES
// A line has one depth across its width, so a sloping face that it lies on would hide half of it. Moving it toward the
// eye by three pixels' widths clears faces that slope by up to 80 degrees, and leaves it where it is on the screen.
vec3 depth_biased(vec3 position, View view) {
    float bias = 1.5 * frame.pixel_size.y * view_height(view, 1.0);
    return view.perspective > 0.0 ? position * (1.0 - min(bias, 0.05)) : position + view.back * bias;
}
#endif

void place() {
#ifdef HAS_EFFECTS
    run_vertex_hooks();
#endif
#ifdef MULTI_VIEW
    gl_Layer = point.view;
#endif
#ifdef HAS_FACES
    gl_Position = this_view().to_clip * vec4(point.position, 1.0);
#else
    vec4 own = this_view().to_clip * vec4(point.position, 1.0);
    vec4 biased = this_view().to_clip * vec4(depth_biased(point.position, this_view()), 1.0);
    gl_Position = biased.z <= biased.w ? biased : own; // The bias must not carry it past the near plane.
#endif
#ifdef CAPTURES
    capture();
#endif
}
