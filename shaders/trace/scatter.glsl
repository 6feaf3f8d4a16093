// All the lobes of a surface together: choosing one to sample, and weighting each against a light's sample.
#include "trace/traced_brdf.glsl"

// Below this roughness, a lobe's rays also hit nodes that cast no shadow, so that mirrors show those.
const float SHARP_ROUGHNESS = 0.5;
// Below this roughness, the next surface also adds to the denoiser's albedo and normal guides.
const float GUIDE_ROUGHNESS = 0.1;

// A faint lobe may mirror something bright, so the first hit gives it more than its share of the samples.
float lobe_importance(vec3 albedo) { return bounce() == 0 ? sqrt(max(max_component(albedo), 0.0)) : max(max_component(albedo), 0.0); }

float total_importance(Brdf b) {
    float total = 0.0;
#define LOBE(name) total += lobe_importance(albedo_##name(b));
#include "lobes/lobes.inc"
#undef LOBE
    return max(total, 1e-30);
}

// The albedo of the lobes that blur what they show, and in alpha their share of the whole.
vec4 rough_albedo(Brdf b) {
    vec3 rough = vec3(0.0);
    vec3 whole = vec3(1e-6);
#define LOBE(name) whole += albedo_##name(b); rough += roughness_##name(b) >= GUIDE_ROUGHNESS ? albedo_##name(b) : vec3(0.0);
#include "lobes/lobes.inc"
#undef LOBE
    return vec4(rough, average(rough) / average(whole));
}

// eval, with each lobe's MIS weight. `stops_rough_rays` says whether the rays of rough lobes can find this light.
vec3 eval_weighted(Brdf b, vec3 to_light, float light_pdf, bool stops_rough_rays) {
    float total = total_importance(b);
    vec3 nits = vec3(0.0);
#define LOBE(name) { float roughness = roughness_##name(b); float pdf = stops_rough_rays || roughness < SHARP_ROUGHNESS ? pdf_##name(b, to_light) * lobe_importance(albedo_##name(b)) / total : 0.0; nits += roughness > 0.0 ? eval_##name(b, to_light) * light_weight(light_pdf, pdf) : vec3(0.0); }
#include "lobes/lobes.inc"
#undef LOBE
    return nits;
}

const int IS_diffuse = 0, IS_specular = 1, IS_translucent = 2, IS_thin_wall = 3, IS_glass = 4, IS_sheen = 5, IS_clearcoat = 6;

struct Scattering {
    LobeSample next; // Its weight and pdf include the chance of its lobe.
    int lobe;
    float roughness;
};

Scattering scattering(LobeSample next, float chance, int lobe, float roughness) {
    return Scattering(LobeSample(next.direction, next.weight / chance, next.pdf * chance, next.transmits), lobe, roughness);
}

// The second number first chooses the lobe, so that each lobe's own samples stay stratified.
Scattering sample_lobes(Brdf b, vec3 numbers) {
    float total = total_importance(b);
    float rest = numbers.y * total;
    Scattering chosen = Scattering(LobeSample(b.normal, vec3(0.0), 0.0, false), IS_diffuse, 1.0);
#define LOBE(name) { float importance = lobe_importance(albedo_##name(b)); if (rest >= 0.0 && rest < importance) chosen = scattering(sample_##name(b, vec3(numbers.x, rest / importance, numbers.z)), importance / total, IS_##name, roughness_##name(b)); rest -= importance; }
#include "lobes/lobes.inc"
#undef LOBE
    return chosen;
}
