#include "mesh/point_from_varyings.glsl"
#include "mesh/surface.glsl"
#ifndef UNLIT
#include "mesh/lights.glsl"
#endif
#include "common/finish.glsl"

#ifndef UNLIT
// The variance of the shading normal within one pixel, for specular anti-aliasing with a filter whose standard deviation
// is 0.3 pixels.
float variance_of(vec3 normal) { return 0.09 * (dot(dFdx(normal), dFdx(normal)) + dot(dFdy(normal), dFdy(normal))); }
#endif

void main() {
    read_varyings();
    View view = this_view();
    Surface s = surface();
#ifdef UNLIT
    clip(s);
#ifndef HAS_FACES
    s.base_color.rgb = min(s.base_color.rgb + s.emission, 1.0); // As glTF asks of points and lines.
#endif
    vec4 color = finished(s, s.base_color.rgb);
    finish_unlit(color.rgb, color.a);
#else
    float normal_variance = variance_of(s.smooth_normal);
    clip(s);
#ifdef CATCHES_SHADOW
    finish_lit(vec3(0.0), s.base_color.a * shadow_on(s, view), view.exposure);
#else
    vec4 color = finished(s, light(s, view, normal_variance));
    finish_lit(color.rgb, color.a, view.exposure);
#endif
#endif
}
