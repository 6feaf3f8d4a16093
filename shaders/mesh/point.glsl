// What the code of every stage may ask about `point`, which the includer has declared: the vertex that it writes, or a
// SurfacePoint.
#include "common/frame.glsl"
#include "common/rows.glsl"

int this_view_index() {
#ifdef MULTI_VIEW
    return point.view;
#else
    return 0;
#endif
}

View this_view() { return views[this_view_index()]; }

// It must come before any row is read.
void enter_scene() {
#ifdef STACKED
    stacked_view = this_view_index();
    scene_first_row = this_view().scene * frame.stack_stride;
#endif
}

vec4 extra_floats(int offset) { return row_floats(point.node_row + NODE_ROWS + offset); }
