// The terms of the GGX microfacet model.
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
vec3 multiple_scattering(vec3 f0, vec3 f90, float white_albedo) {
    return 1.0 / (1.0 - mix(f0, f90, 1.0 / 21.0) * (1.0 - white_albedo));
}
