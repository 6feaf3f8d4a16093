// The point that a stage works on. The includer defines VARYING as `out` or `in`.
#include "common/frame.glsl"
#include "common/rows.glsl"

#define SMOOTH(type, name) type name;
#define FLAT(type, name) flat type name;
VARYING Varyings {
#include "mesh/varyings.inc"
} point;

int this_view_index() {
#ifdef MULTI_VIEW
    return point.view;
#else
    return 0;
#endif
}

View this_view() { return views[this_view_index()]; }

vec4 extra_floats(int offset) { return row_floats(point.node_row + NODE_ROWS + offset); }
