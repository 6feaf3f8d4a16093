// The BRDF of glTF 2.0, appendix B, made to conserve energy.
#include "common/microfacets.glsl"
#include "mesh/surface_struct.glsl"

#ifdef LOBE_IRIDESCENCE
#include "mesh/iridescence.glsl"
#endif
#ifdef LOBE_SHEEN

const float MIN_SHEEN_ROUGHNESS = 0.1;
#endif

// A surface as seen from one direction: all that is the same for every light. Each layer takes its albedo from
// what lies below it, so the albedos never sum to more than 1.
struct Brdf {
    vec3 normal;
    vec3 body_normal; // For the diffuse lobes. It differs only in a path tracer.
    vec3 to_eye;
    float n_dot_v;
    float roughness;
    vec3 diffuse;  // Albedo.
    vec3 specular; // Albedo.
    vec3 f0;       // Both include the gain from multiple scattering.
    vec3 f90;
    float dominant_shift;
    float emitted; // The share of the emission that gets out.
#ifdef LOBE_ANISOTROPY
    vec3 grain;
    vec2 alphas; // Along it, and across.
#endif
#ifdef LOBE_TRANSMISSION
    vec3 transmitted; // Albedo, through a thin wall.
    float transmission_roughness;
    float transmission_gain;
#endif
#ifdef LOBE_DIFFUSE_TRANSMISSION
    vec3 translucent; // Albedo, for light from behind.
#endif
#ifdef LOBE_SHEEN
    vec3 sheen; // Albedo.
    vec3 sheen_gain;
    float sheen_roughness;
#endif
#ifdef LOBE_CLEARCOAT
    vec3 coat_normal;
    float coat_roughness;
    float coat; // Albedo.
    float coat_gain;
    float coat_dominant_shift;
#endif
#ifdef TRACED
    float passing;     // The share of the light that passes the coat and the sheen.
    mat2x3 dielectric; // Its reflectance head on and at grazing angles.
    bool is_mirror;
    bool coat_is_mirror;
    bool hides_transmission; // Whether light samples leave what comes through glass to the lobes' samples.
#ifdef REFRACTS
    float glass; // The share of the light that meets the boundary of a volume.
    float eta;   // The index behind it, over the one in front.
    vec3 glass_tint;
    bool favours_reflection;
#endif
#endif
};

// Adds the coat and the sheen, and returns the share of the light that passes them.
float add_upper_layers(inout Brdf b, Surface s) {
    b.emitted = 1.0;
#ifdef LOBE_CLEARCOAT
    b.coat_normal = s.clearcoat_normal;
    b.coat_roughness = clamp(s.clearcoat_roughness, MIN_ROUGHNESS, 1.0);
    vec4 coat = read_brdf_table(clamp(dot(b.coat_normal, b.to_eye), 1e-4, 1.0), b.coat_roughness);
    b.coat_gain = saturate(s.clearcoat);
    b.coat = b.coat_gain * (0.04 * coat.x + coat.y);
    b.coat_dominant_shift = coat.z;
    b.emitted -= b.coat;
#endif
#ifdef LOBE_SHEEN
    b.sheen_roughness = clamp(s.sheen_roughness, MIN_SHEEN_ROUGHNESS, 1.0);
    float white_sheen = read_brdf_table(b.n_dot_v, b.sheen_roughness).w;
    b.sheen_gain = clamp(s.sheen_color, 0.0, 1.0) * b.emitted / max(white_sheen, 1.0);
    b.sheen = b.sheen_gain * white_sheen;
    return b.emitted - max_component(b.sheen);
#else
    return b.emitted;
#endif
}

// Shares out the light that the specular layer has let in.
void add_body(inout Brdf b, Surface s, float entering) {
#ifdef LOBE_VOLUME
    vec3 attenuation = s.attenuation;
#else
    const vec3 attenuation = vec3(1.0);
#endif
#ifdef LOBE_TRANSMISSION
    b.transmitted = s.base_color.rgb * attenuation * entering * s.transmission;
    entering *= 1.0 - s.transmission;
#endif
#ifdef LOBE_DIFFUSE_TRANSMISSION
    b.translucent = s.diffuse_transmission_color * attenuation * entering * s.diffuse_transmission;
    entering *= 1.0 - s.diffuse_transmission;
#endif
    b.diffuse = s.base_color.rgb * entering;
}

// The roughness of the round lobe that has this one's albedo. The rasteriser lights a stretched lobe as a round one anyway.
float albedo_roughness(Brdf b) {
#ifdef TRACED
#ifdef LOBE_ANISOTROPY
    // Head on, both alphas lose light alike. At a grazing angle only the one along the view does.
    vec2 view = vec2(dot(b.to_eye, b.grain), dot(b.to_eye, cross(b.normal, b.grain)));
    vec2 shares = view * view + 0.5 * (1.0 - dot(view, view));
    return sqrt(sqrt(dot(shares, b.alphas * b.alphas)));
#endif
#endif
    return b.roughness;
}

Brdf make_brdf(Surface s, vec3 to_eye) {
    Brdf b;
    b.normal = b.body_normal = s.normal;
    b.to_eye = to_eye;
    b.n_dot_v = clamp(dot(s.normal, to_eye), 1e-4, 1.0);
    b.roughness = clamp(s.roughness, MIN_ROUGHNESS, 1.0);
#ifdef LOBE_ANISOTROPY
    b.grain = s.grain;
    b.alphas = vec2(mix(b.roughness * b.roughness, 1.0, s.anisotropy * s.anisotropy), b.roughness * b.roughness);
    b.roughness = sqrt(sqrt(b.alphas.x * b.alphas.y)); // The round lobe of the same area stands in for the tables.
#endif
    vec4 table = read_brdf_table(b.n_dot_v, albedo_roughness(b));
    b.dominant_shift = table.z;

    // Head on and at grazing angles.
    float metallic = saturate(s.metallic);
    vec3 metal_f0 = clamp(s.base_color.rgb, 0.0, 1.0);
    mat2x3 metal = mat2x3(metal_f0, vec3(1.0));
    mat2x3 dielectric = mat2x3(s.f0, vec3(s.f90));
#ifdef LOBE_IRIDESCENCE
    // The film's reflectance is found for the view alone, and then holds for every microfacet.
    vec3 on_metal = film_reflectance(metal_f0, IRIDESCENCE_IOR, s.film_thickness, b.n_dot_v);
    vec3 on_dielectric = film_reflectance(s.f0, IRIDESCENCE_IOR, s.film_thickness, b.n_dot_v);
    metal += (mat2x3(on_metal, on_metal) - metal) * s.iridescence;
    dielectric += (mat2x3(on_dielectric, on_dielectric) - dielectric) * s.iridescence;
#endif
    vec3 metal_gain = multiple_scattering(metal[0], metal[1], table.x + table.y);
    vec3 dielectric_gain = multiple_scattering(dielectric[0], dielectric[1], table.x + table.y);

    float passing = add_upper_layers(b, s);
    b.f0 = mix(dielectric[0] * dielectric_gain, metal[0] * metal_gain, metallic) * passing;
    b.f90 = mix(dielectric[1] * dielectric_gain, metal[1] * metal_gain, metallic) * passing;
    b.specular = b.f0 * table.x + b.f90 * table.y;
#ifdef LOBE_TRANSMISSION
    b.transmission_roughness = b.roughness;
    b.transmission_gain = 1.0;
#endif
#ifdef TRACED
    b.passing = passing;
    b.dielectric = dielectric;
#endif
    // Appendix B weights the body by one minus Fresnel, which reflects more than arrives at grazing angles.
    add_body(b, s, passing * (1.0 - metallic) * saturate(1.0 - max_component(dielectric * table.xy * dielectric_gain)));
    return b;
}

// The distribution times the visibility.
float microfacets(vec3 n, vec3 h, float n_dot_v, float n_dot_l, float roughness) {
    return ggx_distribution(n, h, roughness * roughness) * ggx_visibility(n_dot_v, n_dot_l, roughness * roughness);
}

// Each lobe has eval_X(), which gives the nits toward the eye for each lux from a direction. For a path tracer it also has
// albedo_X(), roughness_X(), which is 0 for a mirror, sample_X() and pdf_X().
#ifdef TRACED
#include "lobes/sampling.glsl"
#endif
#include "lobes/diffuse.glsl"
#include "lobes/specular.glsl"
#ifdef LOBE_TRANSMISSION
#include "lobes/thin_wall.glsl"
#endif
#ifdef REFRACTS
#include "lobes/glass.glsl"
#endif
#ifdef LOBE_SHEEN
#include "lobes/sheen.glsl"
#endif
#ifdef LOBE_CLEARCOAT
#include "lobes/clearcoat.glsl"
#endif

vec3 eval_brdf(Brdf b, vec3 to_light) {
    vec3 nits = vec3(0.0);
#define LOBE(name) nits += eval_##name(b, to_light);
#include "lobes/lobes.inc"
#undef LOBE
    return nits;
}
