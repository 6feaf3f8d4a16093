// KHR_materials_transmission without a volume: the GGX reflection's mirror image, behind the surface.

vec3 eval_thin_wall(Brdf b, vec3 to_light) {
#ifdef TRACED
    if (b.hides_transmission) return vec3(0.0);
#endif
    float n_dot_l = saturate(-dot(b.normal, to_light));
    vec3 h = safe_normalize(reflect(to_light, b.normal) + b.to_eye);
    return b.transmitted * b.transmission_gain * microfacets(b.normal, h, b.n_dot_v, n_dot_l, b.transmission_roughness) * n_dot_l;
}

#ifdef TRACED
vec3 albedo_thin_wall(Brdf b) { return b.transmitted; }
float roughness_thin_wall(Brdf b) { return b.transmission_roughness > MIN_ROUGHNESS ? b.transmission_roughness : 0.0; }

float pdf_thin_wall(Brdf b, vec3 to_light) {
    return pdf_reflection(round_microfacets(b.normal, b.transmission_roughness), b.to_eye, reflect(to_light, b.normal));
}

LobeSample sample_thin_wall(Brdf b, vec3 numbers) {
    if (roughness_thin_wall(b) == 0.0) return LobeSample(-b.to_eye, b.transmitted, 0.0, true);
    vec3 direction = reflect(sample_reflection(round_microfacets(b.normal, b.transmission_roughness), b.to_eye, numbers.xy), b.normal);
    b.hides_transmission = false;
    return lobe_sample(direction, eval_thin_wall(b, direction), pdf_thin_wall(b, direction), true);
}
#endif
