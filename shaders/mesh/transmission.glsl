// What shows through glass: the picture of the opaque scene, read where the refracted ray leaves the volume, and
// where that holds nothing, the background or the environment.

#include "mesh/scene_color.glsl"

vec3 seen_through(Surface s, Brdf b, View view, float ior) {
    vec3 inside = refract(-b.to_eye, b.normal, 1.0 / ior);
#ifdef LOBE_VOLUME
    vec3 position = point.position + inside * s.thickness;
    vec3 direction = s.thickness > 0.0 ? inside : -b.to_eye;
#else
    vec3 position = point.position;
    vec3 direction = -b.to_eye;
#endif
    // A surface that bends no light cannot blur it.
    float roughness = saturate(s.roughness) * saturate(2.0 * ior - 2.0);
#ifdef HAS_ENVIRONMENT
    vec3 beyond = environment_specular(direction, roughness);
#else
    vec3 beyond = vec3(0.0);
#endif
    vec4 clip_position = view.to_clip * vec4(position, 1.0);
    vec2 uv = vec2(0.5, -0.5) * clip_position.xy / max(clip_position.w, 1e-20) + 0.5;
    return read_scene_color(view, uv, roughness * log2(float(textureSize(scene_colors, 0).y)), beyond);
}

vec3 transmitted_light(Surface s, Brdf b, View view) {
    float ior = MATERIAL_IOR == 0.0 ? 1e6 : MATERIAL_IOR;
    vec3 radiance = seen_through(s, b, view, ior);
#ifdef LOBE_VOLUME
    // KHR_materials_dispersion: its value is 20 over the Abbe number.
    float spread = (ior - 1.0) * 0.025 * VOLUME_DISPERSION;
    radiance.r = seen_through(s, b, view, max(ior - spread, 1.0)).r;
    radiance.b = seen_through(s, b, view, ior + spread).b;
#endif
    return radiance * b.transmitted;
}
