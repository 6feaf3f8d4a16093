// The sky, in the samples that have met no surface.
#include "trace/queue.glsl"
#include "deferred/fragment.glsl"
#include "common/sky.glsl"
#include "common/finish.glsl"
#include "deferred/store.glsl"
#ifdef HAS_LENS
#include "common/lens.glsl"
#endif

void main() {
    Fragment fragment = load_fragment(this_place());
    if (!has_fragment() || fragment.instance >= 0) return;
#ifdef STACKED
    stacked_view = fragment.texel.z;
#endif
#ifdef MULTI_VIEW
    View view = views[fragment.texel.z];
#else
    View view = views[0];
#endif
    vec2 centre = vec2(fragment.texel.xy) + 0.5;
#ifdef HAS_LENS
    if (lens_ray(view, to_screen(centre)).w == 0.0) return;
    mat3 rays = lens_differentials(view, centre);
    finish_lit(sky_nits(rays[2], rays[0], rays[1]), 1.0, view.exposure);
#else
    vec3 ray = direction_through(view, to_screen(centre));
    vec3 ray_dx = direction_through(view, to_screen(centre + vec2(1.0, 0.0))) - ray;
    vec3 ray_dy = direction_through(view, to_screen(centre + vec2(0.0, 1.0))) - ray;
    finish_lit(sky_nits(ray, ray_dx, ray_dy), 1.0, view.exposure);
#endif
    store_color(fragment, out_lit);
}
