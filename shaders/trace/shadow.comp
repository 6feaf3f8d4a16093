// Dims the shadow rays that have met a surface which may let light through.
#include "trace/queue.glsl"
#include "trace/hit_surface.glsl"
#include "trace/media.glsl"
#include "trace/traced_brdf.glsl"

// The share of the light that goes straight through, for a path and in alpha for a shadow catcher. Other light gets through
// a volume by refraction, but no path could find a punctual light that way, and a catcher sends no path.
vec4 transmittance(Surface s, int item, bool is_from_catcher) {
#ifdef LOBE_TRANSMISSION
    Encounter at = Encounter(point.to_eye, point.face_normal, 0.0, material_ior(), 0.0, false);
#ifdef REFRACTS
    if (bounds_volume()) {
        at.eta = at.ior;
        Brdf b = make_traced_brdf(s, at);
        vec3 through = b.glass * glass_transmittance(b, glass_reflectance(b, b.n_dot_v));
        shadow_rays[item].absorption.rgb = max(shadow_rays[item].absorption.rgb + absorption_of(s) * side(), 0.0);
        return vec4(item % max(SHADOW_SLOTS, 1) == PUNCTUAL_SLOT || is_from_catcher ? through : vec3(0.0), average(through));
    }
#endif
    vec3 through = make_traced_brdf(s, at).transmitted;
    return vec4(through, average(through));
#else
    return vec4(0.0);
#endif
}

void main() {
    if (!has_item()) return;
    int item = this_item();
    ShadowRay ray = shadow_rays[item];
    Hit hit = load_hit(item);
#ifdef STACKED
    scene_first_row = int(ray.absorption.w) * frame.stack_stride;
#endif
    read_hit(hit, ray.direction, 0.0);
    point.pixel = vec2(0.5);
    Surface s = hit_surface();
    vec4 contribution = ray.contribution * mix(vec4(1.0), transmittance(s, item, ray.contribution.a > 0.0), s.base_color.a);
#ifdef HAS_VOLUMES
    vec3 left = exp(-ray.absorption.rgb * (hit.t - ray.t_min));
    contribution *= vec4(left, average(left));
#endif
    shadow_rays[item].contribution = contribution;
    shadow_rays[item].t_min = hit.t;
    if (contribution == vec4(0.0)) shadow_rays[item].t_max = 0.0;
}
