// What shows through glass: the picture of what has been drawn so far, read where the refracted ray leaves the volume, and
// where that holds nothing, the background or the environment.

// The share of what lies behind that shows straight through the glass: a transparent background, or through a lens the scene.
// transmitted_light() sets it.
float clear_share;

// A surface that bends no light cannot blur it.
float blur_of(Surface s, float ior) { return saturate(s.roughness) * saturate(2.0 * ior - 2.0); }

#ifdef HAS_LENS
// A lens has no such picture. The clear, grey share of the ray goes on unbent, and the rest shows the environment.
vec3 transmitted_light(Surface s, Brdf b, View view) {
    float roughness = blur_of(s, MATERIAL_IOR == 0.0 ? 1e6 : MATERIAL_IOR);
    clear_share = min_component(b.transmitted) * sharpness_of_glass(roughness);
#ifdef HAS_ENVIRONMENT
    return environment_specular(-b.to_eye, roughness) * (b.transmitted - clear_share);
#else
    return vec3(0.0);
#endif
}
#else
#include "mesh/scene_color.glsl"

// The nits, with only `environment_share` of the environment; and the coverage of the scene.
vec4 seen_through(Surface s, Brdf b, View view, float ior, vec3 environment_share) {
    vec3 inside = refract(-b.to_eye, b.normal, 1.0 / ior);
#ifdef LOBE_VOLUME
    vec3 position = point.position + inside * s.thickness;
    vec3 direction = s.thickness > 0.0 ? inside : -b.to_eye;
#else
    vec3 position = point.position;
    vec3 direction = -b.to_eye;
#endif
    float roughness = blur_of(s, ior);
#ifdef HAS_ENVIRONMENT
    vec3 beyond = environment_specular(direction, roughness) * environment_share;
#else
    vec3 beyond = vec3(0.0);
#endif
    vec4 clip_position = view.to_clip * vec4(position, 1.0);
    vec2 uv = vec2(0.5, -0.5) * clip_position.xy / max(clip_position.w, 1e-20) + 0.5;
    return read_scene_color(view, uv, roughness * log2(float(textureSize(scene_colors, 0).y)), beyond);
}

vec3 transmitted_light(Surface s, Brdf b, View view) {
    float ior = MATERIAL_IOR == 0.0 ? 1e6 : MATERIAL_IOR;
    // One alpha cannot tint the background, so only the grey part of the transmittance lets it through.
    float clear = min_component(b.transmitted) * glass_clarity(view, blur_of(s, ior));
#ifdef LOBE_VOLUME
    // KHR_materials_dispersion: its value is 20 over the Abbe number.
    float spread = (ior - 1.0) * 0.025 * VOLUME_DISPERSION;
    clear = spread > 0.0 ? 0.0 : clear;
#endif
    vec3 environment_share = 1.0 - clear / max(b.transmitted, 1e-20);
    vec4 seen = seen_through(s, b, view, ior, environment_share);
#ifdef LOBE_VOLUME
    seen.r = seen_through(s, b, view, max(ior - spread, 1.0), environment_share).r;
    seen.b = seen_through(s, b, view, ior + spread, environment_share).b;
#endif
    clear_share = clear * saturate(1.0 - seen.a);
    return seen.rgb * b.transmitted;
}
#endif
