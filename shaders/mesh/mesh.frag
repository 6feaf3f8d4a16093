#define VARYING in
#include "common/frame.glsl"
#include "mesh/varyings.glsl"
#include "mesh/surface.glsl"
#ifndef UNLIT
#include "mesh/lights.glsl"
#endif
#include "common/finish.glsl"

void main() {
    View view = this_view();
    vec3 to_eye = toward_eye(view, point.position);
    Surface s = surface(to_eye);
#ifdef UNLIT
    clip(s);
#ifndef HAS_FACES
    s.base_color.rgb = min(s.base_color.rgb + s.emission, 1.0); // As glTF asks of points and lines.
#endif
    finish_unlit(s.base_color.rgb, s.base_color.a);
#else
    float normal_variance = variance_of(s.smooth_normal);
    clip(s);
    finish_lit(light(s, to_eye, view.eye, normal_variance), s.base_color.a, view.exposure);
#endif
}
