// Stage 4, light: the nits that a surface sends toward the eye.
#include "common/frame.glsl"
#include "mesh/punctual.glsl"
#include "mesh/environment.glsl"
#ifdef HAS_AMBIENT_OCCLUSION
#include "mesh/ambient_occlusion.glsl"
#endif
#ifdef LOBE_TRANSMISSION
#include "mesh/transmission.glsl"
#endif

#ifdef HAS_SHADOWS
#ifdef DEFERRED_SHADOW_RAYS
#include "deferred/traced_shadows.glsl"
#else
#include "mesh/shadows.glsl"
#endif
#else
float shadow_visibility(int light, vec3 normal, vec3 to_light, vec3 eye) { return 1.0; }
#endif

// Adds the light to the first column, and to the second as if nothing cast a shadow.
void add_light(inout mat2x3 sums, Surface s, Brdf b, int light, Incident incident, vec3 eye) {
    incident.visibility = shadow_visibility(light, s.smooth_normal, incident.direction, eye);
    vec3 unshadowed;
    vec3 nits = light_response(s, b, incident, unshadowed);
    sums += mat2x3(nits, unshadowed);
}

// The loops test last, since llvmpipe runs a body once more, with no effect, for a test that fails at the top.
mat2x3 direct_light(Surface s, Brdf b, vec3 eye) {
    mat2x3 sums = mat2x3(0.0);
#ifdef HAS_DIRECTIONAL_LIGHTS
    int sun = 0;
    do {
        add_light(sums, s, b, sun, directional_light(frame.light_row + sun * LIGHT_ROWS), eye);
    } while (++sun < frame.light_counts.x);
#endif
#ifdef HAS_POSITIONAL_LIGHTS
    ivec2 entries = lights_near(eye);
    if (entries.x < entries.y) {
        do {
            int i = table_ints(entries.x).x;
            add_light(sums, s, b, i, positional_light(frame.light_row + i * LIGHT_ROWS, eye), eye);
        } while (++entries.x < entries.y);
    }
#endif
    return sums;
}

vec3 light(Surface s, View view, float normal_variance) {
    Brdf b = make_brdf(s, point.to_eye);
#ifdef HAS_AMBIENT_OCCLUSION
    s.occlusion = min(s.occlusion, ambient_occlusion(b, view)); // A map may hold the same occluders.
#endif
    vec3 ambient = environment_light(s, b, normal_variance);
#ifdef LOBE_TRANSMISSION
    ambient += transmitted_light(s, b, view);
#endif
    return ambient + s.emission * b.emitted + direct_light(s, b, view.eye)[0];
}

#ifdef CATCHES_SHADOW
// The share of a matte floor's light that is lost. The mesh's colours hold the environment's shadow, if anything does.
float shadow_on(Surface s, View view) {
    float sky_visibility = s.base_color.r;
    s.base_color = vec4(1.0);
    s.metallic = s.f90 = 0.0;
    s.f0 = vec3(0.0);
    vec3 sky = environment_diffuse(s.normal);
    vec2 sums = vec3(1.0) * (direct_light(s, make_brdf(s, point.to_eye), view.eye) + mat2x3(sky * sky_visibility, sky));
    return sums.y > 0.0 ? saturate(1.0 - sums.x / sums.y) : 0.0;
}
#endif
