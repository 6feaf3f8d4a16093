// KHR_materials_clearcoat: a GGX layer with an index of 1.5.

vec3 eval_clearcoat(Brdf b, vec3 to_light) {
    vec3 h = safe_normalize(to_light + b.to_eye);
    float n_dot_l = saturate(dot(b.coat_normal, to_light));
    return b.coat_gain * fresnel(vec3(0.04), vec3(1.0), saturate(dot(b.to_eye, h))) * n_dot_l *
           microfacets(b.coat_normal, h, max(dot(b.coat_normal, b.to_eye), 1e-4), n_dot_l, b.coat_roughness);
}

#ifdef TRACED
vec3 albedo_clearcoat(Brdf b) { return vec3(b.coat); }
float roughness_clearcoat(Brdf b) { return b.coat_is_mirror ? 0.0 : b.coat_roughness; }
float pdf_clearcoat(Brdf b, vec3 to_light) { return pdf_reflection(round_microfacets(b.coat_normal, b.coat_roughness), b.to_eye, to_light); }

LobeSample sample_clearcoat(Brdf b, vec3 numbers) {
    if (b.coat_is_mirror) return LobeSample(reflect(-b.to_eye, b.coat_normal), vec3(b.coat), 0.0, false);
    vec3 direction = sample_reflection(round_microfacets(b.coat_normal, b.coat_roughness), b.to_eye, numbers.xy);
    return lobe_sample(direction, eval_clearcoat(b, direction), pdf_clearcoat(b, direction), false);
}
#endif
