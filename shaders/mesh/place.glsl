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

void place() {
#ifdef HAS_EFFECTS
    run_vertex_hooks();
#endif
#ifdef MULTI_VIEW
    gl_Layer = point.view;
#endif
    gl_Position = this_view().to_clip * vec4(point.position, 1.0);
#ifdef CAPTURES
    capture();
#endif
}
