// The BRDF of glTF 2.0, appendix B, made to conserve energy.
#include "common/microfacets.glsl"

#ifdef LOBE_IRIDESCENCE
#include "mesh/iridescence.glsl"
#endif
#ifdef LOBE_SHEEN
#include "mesh/sheen.glsl"
#endif

// A surface as seen from one direction: all that is the same for every light. Each layer takes its albedo from
// what lies below it, so the albedos never sum to more than 1.
struct Brdf {
    vec3 normal;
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
    vec3 transmitted;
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

Brdf make_brdf(Surface s, vec3 to_eye) {
    Brdf b;
    b.normal = s.normal;
    b.to_eye = to_eye;
    b.n_dot_v = clamp(dot(s.normal, to_eye), 1e-4, 1.0);
    b.roughness = clamp(s.roughness, MIN_ROUGHNESS, 1.0);
#ifdef LOBE_ANISOTROPY
    b.grain = s.grain;
    b.alphas = vec2(mix(b.roughness * b.roughness, 1.0, s.anisotropy * s.anisotropy), b.roughness * b.roughness);
    b.roughness = sqrt(sqrt(b.alphas.x * b.alphas.y)); // The round lobe of the same area stands in for the tables.
#endif
    vec4 table = read_brdf_table(b.n_dot_v, b.roughness);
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
    // Appendix B weights the body by one minus Fresnel, which reflects more than arrives at grazing angles.
    add_body(b, s, passing * (1.0 - metallic) * saturate(1.0 - max_component(dielectric * table.xy * dielectric_gain)));
    return b;
}

// The distribution times the visibility.
float microfacets(vec3 n, vec3 h, float n_dot_v, float n_dot_l, float roughness) {
    return ggx_distribution(n, h, roughness * roughness) * ggx_visibility(n_dot_v, n_dot_l, roughness * roughness);
}

#ifdef LOBE_ANISOTROPY
// The same, stretched (Heitz, 2014, section 5.4).
float brushed_microfacets(Brdf b, vec3 h, vec3 to_light, float n_dot_l) {
    mat3 axes = mat3(b.grain, cross(b.normal, b.grain), b.normal);
    vec3 slope = h * axes / vec3(b.alphas, 1.0);
    float masking = n_dot_l * length(vec3((b.to_eye * axes).xy * b.alphas, b.n_dot_v)) +
                    b.n_dot_v * length(vec3((to_light * axes).xy * b.alphas, n_dot_l));
    return 0.5 / max(PI * b.alphas.x * b.alphas.y * square(dot(slope, slope)) * masking, 1e-20);
}
#endif

// Nits toward the eye for each lux from `to_light`.
vec3 eval_brdf(Brdf b, vec3 to_light) {
    vec3 h = safe_normalize(to_light + b.to_eye);
    float facing = dot(b.normal, to_light);
    float n_dot_l = saturate(facing);
    float v_dot_h = saturate(dot(b.to_eye, h));
#ifdef LOBE_ANISOTROPY
    float lobe = brushed_microfacets(b, h, to_light, n_dot_l);
#else
    float lobe = microfacets(b.normal, h, b.n_dot_v, n_dot_l, b.roughness);
#endif
    vec3 nits = (b.diffuse / PI + lobe * fresnel(b.f0, b.f90, v_dot_h)) * n_dot_l;
#ifdef LOBE_TRANSMISSION
    // A light behind thin glass gives the highlight of its mirror image.
    vec3 mirrored_h = safe_normalize(to_light - 2.0 * facing * b.normal + b.to_eye);
    nits += b.transmitted * microfacets(b.normal, mirrored_h, b.n_dot_v, saturate(-facing), b.roughness) * saturate(-facing);
#endif
#ifdef LOBE_DIFFUSE_TRANSMISSION
    nits += b.translucent / PI * saturate(-facing);
#endif
#ifdef LOBE_SHEEN
    nits += b.sheen_gain * sheen_response(dot(b.normal, h), b.n_dot_v, n_dot_l, b.sheen_roughness);
#endif
#ifdef LOBE_CLEARCOAT
    float coat_n_dot_l = saturate(dot(b.coat_normal, to_light));
    nits += b.coat_gain * fresnel(vec3(0.04), vec3(1.0), v_dot_h) * coat_n_dot_l *
            microfacets(b.coat_normal, h, max(dot(b.coat_normal, b.to_eye), 1e-4), coat_n_dot_l, b.coat_roughness);
#endif
    return nits;
}
