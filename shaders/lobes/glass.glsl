// The boundary of a volume, which reflects and refracts (Walter et al., "Microfacet Models for Refraction through Rough
// Surfaces", 2007). Only a path tracer has it. Light that another microfacet would stop goes on, so rough glass loses none.

// Fresnel's equations for unpolarised light. It is 1 past the critical angle.
float dielectric_reflectance(float cosine, float eta) {
    float inner = sqrt(saturate(1.0 - (1.0 - cosine * cosine) / (eta * eta)));
    vec2 amplitudes = vec2(cosine - eta * inner, eta * cosine - inner) / max(vec2(cosine + eta * inner, eta * cosine + inner), 1e-12);
    return inner > 0.0 ? 0.5 * dot(amplitudes, amplitudes) : 1.0;
}

float head_on_reflectance(float eta) { return square((eta - 1.0) / (eta + 1.0)); }

// The dielectric Fresnel curve, remapped to the material's own reflectances head on and at grazing angles.
vec3 glass_reflectance(Brdf b, float cosine) {
    float exact = dielectric_reflectance(cosine, b.eta);
    float head_on = head_on_reflectance(b.eta);
    return exact < 1.0 ? mix(b.dielectric[0], b.dielectric[1], saturate((exact - head_on) / max(1.0 - head_on, 1e-6))) : vec3(1.0);
}

vec3 glass_transmittance(Brdf b, vec3 reflectance) { return b.glass_tint * (1.0 - max_component(reflectance)); }

float reflection_chance(Brdf b, vec3 reflectance) {
    vec2 shares = vec2(max_component(reflectance), 1.0 - max_component(reflectance));
    shares = b.favours_reflection ? sqrt(max(shares, 0.0)) : shares;
    return shares.x / (shares.x + shares.y);
}

// The density of microfacets that send the eye's ray toward the light, for each steradian, and their reflectance.
float glass_density(Brdf b, vec3 to_light, out vec3 reflectance) {
    bool refracts = dot(b.normal, to_light) < 0.0;
    vec3 sum = b.to_eye + to_light * (refracts ? b.eta : 1.0);
    vec3 h = safe_normalize(dot(sum, b.normal) < 0.0 ? -sum : sum);
    reflectance = glass_reflectance(b, saturate(dot(b.to_eye, h)));
    float jacobian = (refracts ? saturate(-dot(to_light, h)) * b.eta * b.eta : saturate(dot(to_light, h))) / max(dot(sum, sum), 1e-12);
    return pdf_visible_normal(round_microfacets(b.normal, b.roughness), b.to_eye, h) * jacobian;
}

vec3 albedo_glass(Brdf b) { return vec3(b.glass); }
// Between equal indices, no microfacet bends the light.
float roughness_glass(Brdf b) { return b.is_mirror || abs(b.eta - 1.0) < 1e-3 ? 0.0 : b.roughness; }

vec3 eval_glass(Brdf b, vec3 to_light) {
    vec3 reflectance;
    float density = abs(b.eta - 1.0) < 1e-3 ? 0.0 : b.glass;
    density *= glass_density(b, to_light, reflectance);
    if (dot(b.normal, to_light) >= 0.0) return density * reflectance;
    return b.hides_transmission ? vec3(0.0) : density * glass_transmittance(b, reflectance);
}

float pdf_glass(Brdf b, vec3 to_light) {
    vec3 reflectance;
    float density = glass_density(b, to_light, reflectance);
    float chance = reflection_chance(b, reflectance);
    return density * (dot(b.normal, to_light) >= 0.0 ? chance : 1.0 - chance);
}

LobeSample sample_glass(Brdf b, vec3 numbers) {
    bool is_smooth = roughness_glass(b) == 0.0;
    vec3 h = is_smooth ? b.normal : sample_visible_normal(round_microfacets(b.normal, b.roughness), b.to_eye, numbers.xy);
    vec3 reflectance = glass_reflectance(b, saturate(dot(b.to_eye, h)));
    float chance = reflection_chance(b, reflectance);
    bool refracts = numbers.z >= chance;
    vec3 direction = refracts ? safe_normalize(refract(-b.to_eye, h, 1.0 / b.eta)) : reflect(-b.to_eye, h);
    vec3 weight = b.glass * (refracts ? glass_transmittance(b, reflectance) / (1.0 - chance) : reflectance / chance);
    bool is_covered = !is_smooth && refracts == (dot(b.normal, direction) < 0.0);
    return LobeSample(direction, weight, is_covered ? pdf_glass(b, direction) : 0.0, refracts);
}
