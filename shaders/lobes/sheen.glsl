// Conty and Kulla, "Production Friendly Microfacet Sheen BRDF", 2017. shading/tables/sheen.hpp is its twin.

float sheen_fit(float cosine, float alpha) {
    float smoothness = square(1.0 - alpha);
    vec4 k = mix(vec4(21.5473, 3.82987, 0.19823, -1.97760), vec4(25.3245, 3.32435, 0.16801, -1.27393), smoothness);
    return k.x / (1.0 + k.y * pow(max(cosine, 1e-6), k.z)) + k.w * cosine + mix(-4.32054, -4.85967, smoothness);
}

float sheen_lambda(float cosine, float alpha) {
    float fit = sheen_fit(min(cosine, 1.0 - cosine), alpha);
    return exp(cosine < 0.5 ? fit : 2.0 * sheen_fit(0.5, alpha) - fit);
}

// Times n.l.
float sheen_response(float n_dot_h, float n_dot_v, float n_dot_l, float roughness) {
    float alpha = roughness * roughness;
    float fibres = (2.0 + 1.0 / alpha) * pow(max(1.0 - n_dot_h * n_dot_h, 1e-12), 0.5 / alpha) / (2.0 * PI);
    return n_dot_l > 0.0 ? fibres / ((1.0 + sheen_lambda(n_dot_v, alpha) + sheen_lambda(n_dot_l, alpha)) * 4.0 * n_dot_v) : 0.0;
}

vec3 eval_sheen(Brdf b, vec3 to_light) {
    float n_dot_h = dot(b.normal, safe_normalize(to_light + b.to_eye));
    return b.sheen_gain * sheen_response(n_dot_h, b.n_dot_v, saturate(dot(b.normal, to_light)), b.sheen_roughness);
}

#ifdef TRACED
vec3 albedo_sheen(Brdf b) { return b.sheen; }
float roughness_sheen(Brdf b) { return 1.0; }
// The lobe is brightest at the horizon, so all directions are equally likely.
float pdf_sheen(Brdf b, vec3 to_light) { return dot(b.normal, to_light) > 0.0 ? 0.5 / PI : 0.0; }

LobeSample sample_sheen(Brdf b, vec3 numbers) {
    vec3 direction = basis_around(b.normal) * vec3(sqrt(1.0 - numbers.y * numbers.y) * on_circle(numbers.x), numbers.y);
    return lobe_sample(direction, eval_sheen(b, direction), pdf_sheen(b, direction), false);
}
#endif
