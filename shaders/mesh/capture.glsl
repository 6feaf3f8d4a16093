// In place of the varyings, when posed geometry is captured for rays: each smooth member of the point goes to one row of
// a transform feedback buffer. mesh/point_from_hit.glsl reads them back.
#include "trace/uniforms.glsl"

#undef FLAT
#define FLAT SMOOTH
struct Point {
#include "mesh/varyings.inc"
} point;

layout(xfb_buffer = 0, xfb_offset = 0) out vec4 captured[CAPTURED_ROWS];

vec4 to_row(vec2 v) { return vec4(v, 0.0, 0.0); }
vec4 to_row(vec3 v) { return vec4(v, 0.0); }
vec4 to_row(vec4 v) { return v; }

#undef SMOOTH
#undef FLAT
#define SMOOTH(type, name) captured[row++] = to_row(point.name);
#define FLAT(type, name)
void capture() {
    int row = 0;
    point.position += trace.eye;
#include "mesh/varyings.inc"
#ifdef TESSELLATED
    captured[0].w = float(point.triangle);
#endif
}
#undef SMOOTH
#undef FLAT
#define SMOOTH(type, name) type name;
#define FLAT(type, name) flat type name;
