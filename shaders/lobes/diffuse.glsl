// Lambert's reflection, and KHR_materials_diffuse_transmission, which is the same from behind.

vec3 eval_diffuse(Brdf b, vec3 to_light) { return b.diffuse / PI * saturate(dot(b.body_normal, to_light)); }

#ifdef TRACED
vec3 albedo_diffuse(Brdf b) { return b.diffuse; }
float roughness_diffuse(Brdf b) { return 1.0; }
float pdf_diffuse(Brdf b, vec3 to_light) { return saturate(dot(b.body_normal, to_light)) / PI; }

LobeSample sample_diffuse(Brdf b, vec3 numbers) {
    vec3 direction = sample_cosine(b.body_normal, numbers.xy);
    return LobeSample(direction, b.diffuse, pdf_diffuse(b, direction), false);
}
#endif

#ifdef LOBE_DIFFUSE_TRANSMISSION
vec3 eval_translucent(Brdf b, vec3 to_light) { return b.translucent / PI * saturate(-dot(b.body_normal, to_light)); }

#ifdef TRACED
vec3 albedo_translucent(Brdf b) { return b.translucent; }
float roughness_translucent(Brdf b) { return 1.0; }
float pdf_translucent(Brdf b, vec3 to_light) { return pdf_diffuse(b, -to_light); }

LobeSample sample_translucent(Brdf b, vec3 numbers) {
    vec3 direction = -sample_cosine(b.body_normal, numbers.xy);
    return LobeSample(direction, b.translucent, pdf_translucent(b, direction), true);
}
#endif
#endif
