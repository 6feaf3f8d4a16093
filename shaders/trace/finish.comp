// Runs the finish hooks on the light that a whole path has brought to its first hit.
#include "trace/path_hit.glsl"
#include "trace/media.glsl"
#ifdef HAS_EMITTERS
#include "trace/emitters.glsl"
#endif
#include "trace/direct_light.glsl"

void main() {
    if (!has_item()) return;
    begin_path();
    begin_path_hit(load_hit(path));
    Surface s = hit_surface();
    Brdf b = make_traced_brdf(s, Encounter(point.to_eye, point.face_normal, 0.0, material_ior(), 0.0, true));
#ifdef HAS_PUNCTUAL_LIGHTS
    gather_punctual_lights(s, b); // A light hook may leave a value for the finish hook.
#endif
    // What the hooks make of the emission alone has no noise, so it is kept out of the denoiser.
    float weight = result.first_hit.z;
    vec3 emission = emits_this_way() ? s.emission * b.emitted : vec3(0.0);
    vec3 steady = finished(s, emission).rgb * weight;
    results[path].direct.rgb = result.direct.rgb + steady;
    results[path].radiance.rgb = finished(s, emission + result.radiance.rgb / weight).rgb * weight - steady;
}
