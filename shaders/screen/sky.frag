// The sky, behind everything that is drawn forward.
#include "common/sky.glsl"
#include "common/finish.glsl"

in vec2 screen_position;
flat in int view_index;

void main() {
#ifdef STACKED
    stacked_view = view_index;
#endif
    View view = views[view_index];
    vec3 ray = direction_through(view, screen_position);
    finish_lit(sky_nits(ray, dFdx(ray), dFdy(ray)), 1.0, view.exposure);
}
