// Stages 4 and 5, light and finish: the colour of a surface at the fast and the good quality.
#ifndef UNLIT
#include "mesh/lights.glsl"
#endif
#include "common/finish.glsl"

// The variance of the shading normal within one pixel, for specular anti-aliasing with a filter whose standard deviation
// is 0.3 pixels.
float normal_variance(vec3 normal_dx, vec3 normal_dy) { return 0.09 * (dot(normal_dx, normal_dx) + dot(normal_dy, normal_dy)); }

void write_color(Surface s, float variance) {
    View view = this_view();
#ifdef UNLIT
#ifdef ADDS_EMISSION
    s.base_color.rgb = min(s.base_color.rgb + s.emission, 1.0);
#endif
    vec4 color = finished(s, s.base_color.rgb);
    finish_unlit(color.rgb, color.a);
#else
#ifdef CATCHES_SHADOW
    finish_lit(vec3(0.0), s.base_color.a * shadow_on(s, view), view.exposure);
#else
    vec4 color = finished(s, light(s, view, variance));
#ifdef LOBE_TRANSMISSION
    float alpha = max(glass_alpha(1.0, clear_share, color.rgb * view.exposure), 1e-3);
    color = vec4(color.rgb / alpha, color.a * alpha);
#endif
    finish_lit(color.rgb, color.a, view.exposure);
#endif
#endif
}
