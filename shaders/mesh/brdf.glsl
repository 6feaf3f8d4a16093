// The BRDF of glTF 2.0, appendix B, made to conserve energy.
#include "common/math.glsl"

// For sqrt(n.v) and roughness: the single-scattering albedo as f0 * x + f90 * y, and in z how far the
// lobe's mean direction has moved from the mirror direction toward the normal. See brdf_table.cpp.
layout(binding = BRDF_TABLE_UNIT) uniform sampler2D brdf_table;

const float MIN_ROUGHNESS = 0.045; // Below it, the highlight of a point of light falls between pixels.

vec4 read_brdf_table(float n_dot_v, float roughness) {
    const float size = float(BRDF_TABLE_SIZE);
    return textureLod(brdf_table, (vec2(sqrt(n_dot_v), roughness) * (size - 1.0) + 0.5) / size, 0.0);
}

// Walter et al., "Microfacet Models for Refraction through Rough Surfaces", 2007. The cross product gives
// 1 - (n.h)^2 without cancellation.
float ggx_distribution(vec3 n, vec3 h, float alpha) {
    vec3 sine = cross(n, h);
    return square(alpha / max(dot(sine, sine) + square(alpha * dot(n, h)), 1e-10)) / PI;
}

// Height-correlated Smith masking over 4 (n.l) (n.v). Heitz, "Understanding the Masking-Shadowing Function", 2014.
float ggx_visibility(float n_dot_v, float n_dot_l, float alpha) {
    float alpha2 = alpha * alpha;
    return 0.5 / (n_dot_l * sqrt(mix(n_dot_v * n_dot_v, 1.0, alpha2)) + n_dot_v * sqrt(mix(n_dot_l * n_dot_l, 1.0, alpha2)));
}

// Schlick, "An Inexpensive BRDF Model for Physically-based Rendering", 1994.
vec3 fresnel(vec3 f0, vec3 f90, float v_dot_h) { return mix(f0, f90, pow5(1.0 - v_dot_h)); }

// The gain that puts back light which leaves after more than one bounce between microfacets: a geometric
// series in Schlick's mean reflectance. After Fdez-Aguera, "A Multiple-Scattering Microfacet Model for
// Real-Time Image-based Lighting", 2019, applied as in Turquin, "Practical Multiple Scattering Compensation", 2019.
vec3 multiple_scattering(vec3 f0, float f90, float white_albedo) {
    return 1.0 / (1.0 - mix(f0, vec3(f90), 1.0 / 21.0) * (1.0 - white_albedo));
}

// A surface as seen from one direction: all that is the same for every light.
struct Brdf {
    vec3 normal;
    vec3 to_eye;
    float n_dot_v;
    float roughness;
    vec3 diffuse;  // Albedo, less what the specular layer has taken.
    vec3 specular; // Albedo.
    vec3 f0;       // Both include the gain from multiple scattering.
    vec3 f90;
    float bend;
};

Brdf make_brdf(Surface s, vec3 to_eye) {
    Brdf b;
    b.normal = s.normal;
    b.to_eye = to_eye;
    b.n_dot_v = clamp(dot(s.normal, to_eye), 1e-4, 1.0);
    b.roughness = clamp(s.roughness, MIN_ROUGHNESS, 1.0);
    vec4 table = read_brdf_table(b.n_dot_v, b.roughness);
    b.bend = table.z;

    float metallic = saturate(s.metallic);
    vec3 metal_f0 = clamp(s.base_color.rgb, 0.0, 1.0);
    vec3 metal_gain = multiple_scattering(metal_f0, 1.0, table.x + table.y);
    vec3 dielectric_gain = multiple_scattering(s.f0, s.f90, table.x + table.y);
    b.f0 = mix(s.f0 * dielectric_gain, metal_f0 * metal_gain, metallic);
    b.f90 = mix(s.f90 * dielectric_gain, metal_gain, metallic);
    b.specular = b.f0 * table.x + b.f90 * table.y;

    // Appendix B weights this by one minus Fresnel, which reflects more than arrives at grazing angles.
    float dielectric_albedo = max_component((s.f0 * table.x + s.f90 * table.y) * dielectric_gain);
    b.diffuse = s.base_color.rgb * (1.0 - metallic) * saturate(1.0 - dielectric_albedo);
    return b;
}

// Nits toward the eye for each lux from `to_light`.
vec3 respond(Brdf b, vec3 to_light) {
    vec3 h = safe_normalize(to_light + b.to_eye);
    float n_dot_l = saturate(dot(b.normal, to_light));
    float alpha = b.roughness * b.roughness;
    float microfacets = ggx_distribution(b.normal, h, alpha) * ggx_visibility(b.n_dot_v, n_dot_l, alpha);
    return (b.diffuse / PI + microfacets * fresnel(b.f0, b.f90, saturate(dot(b.to_eye, h)))) * n_dot_l;
}

