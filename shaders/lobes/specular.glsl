// The GGX reflection of metals and dielectrics, stretched by KHR_materials_anisotropy.

#ifdef LOBE_ANISOTROPY
// microfacets(), stretched (Heitz, 2014, section 5.4).
float brushed_microfacets(Brdf b, vec3 h, vec3 to_light, float n_dot_l) {
    mat3 axes = mat3(b.grain, cross(b.normal, b.grain), b.normal);
    vec3 slope = h * axes / vec3(b.alphas, 1.0);
    float masking = n_dot_l * length(vec3((b.to_eye * axes).xy * b.alphas, b.n_dot_v)) +
                    b.n_dot_v * length(vec3((to_light * axes).xy * b.alphas, n_dot_l));
    return 0.5 / max(PI * b.alphas.x * b.alphas.y * square(dot(slope, slope)) * masking, 1e-20);
}
#endif

vec3 eval_specular(Brdf b, vec3 to_light) {
    vec3 h = safe_normalize(to_light + b.to_eye);
    float n_dot_l = saturate(dot(b.normal, to_light));
#ifdef LOBE_ANISOTROPY
    float lobe = brushed_microfacets(b, h, to_light, n_dot_l);
#else
    float lobe = microfacets(b.normal, h, b.n_dot_v, n_dot_l, b.roughness);
#endif
    return lobe * fresnel(b.f0, b.f90, saturate(dot(b.to_eye, h))) * n_dot_l;
}

#ifdef TRACED
Microfacets specular_microfacets(Brdf b) {
#ifdef LOBE_ANISOTROPY
    if (dot(b.grain, b.grain) > 0.5) return Microfacets(mat3(b.grain, cross(b.normal, b.grain), b.normal), b.alphas);
#endif
    return round_microfacets(b.normal, b.roughness);
}

vec3 albedo_specular(Brdf b) { return b.specular; }
float roughness_specular(Brdf b) { return b.is_mirror ? 0.0 : b.roughness; }
float pdf_specular(Brdf b, vec3 to_light) { return pdf_reflection(specular_microfacets(b), b.to_eye, to_light); }

LobeSample sample_specular(Brdf b, vec3 numbers) {
    if (b.is_mirror) return LobeSample(reflect(-b.to_eye, b.normal), b.specular, 0.0, false);
    vec3 direction = sample_reflection(specular_microfacets(b), b.to_eye, numbers.xy);
    return lobe_sample(direction, eval_specular(b, direction), pdf_specular(b, direction), false);
}
#endif
