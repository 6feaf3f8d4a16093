// From exposed radiance to what a display shows. Each tone_map() takes and gives linear Rec. 709.
#include "common/math.glsl"

#ifdef TONE_MAPPING_NEUTRAL
// Khronos, "PBR Neutral Tone Mapper Specification", 2024.
vec3 tone_map(vec3 color) {
    const float fresnel_floor = 0.04;
    const float knee = 0.8 - fresnel_floor;
    const float desaturation = 0.15;

    float darkest = min(min(color.r, color.g), min(color.b, 2.0 * fresnel_floor));
    color -= darkest - darkest * darkest / (4.0 * fresnel_floor);

    float peak = max(max_component(color), knee); // At the knee, the rest changes nothing.
    float compressed = 1.0 - square(1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(compressed), color * (compressed / peak), 1.0 / (desaturation * (peak - compressed) + 1.0));
}
#endif
#ifdef TONE_MAPPING_ACES
// Stephen Hill's fit of the ACES rendering and output transforms (BakingLab, 2016). Dividing by 0.6
// matches the brightness of Khronos's comparisons.
vec3 tone_map(vec3 color) {
    const mat3 to_aces = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 from_aces = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    vec3 x = to_aces * color / 0.6;
    return from_aces * ((x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081));
}
#endif
#ifdef TONE_MAPPING_AGX
// Troy Sobotka's AgX, with Benjamin Wrensch's polynomial for its curve ("Minimal AgX Implementation", 2023).
vec3 tone_map(vec3 color) {
    const mat3 inset = mat3(0.84247906, 0.04232824, 0.04237565, 0.07843360, 0.87846864, 0.07843360, 0.07922375, 0.07916613, 0.87914297);
    const float lowest_stop = -12.47393;
    const float highest_stop = 4.026069;
    vec3 x = clamp((log2(max(inset * color, 1e-10)) - lowest_stop) / (highest_stop - lowest_stop), 0.0, 1.0);
    vec3 curve = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return pow(max(inverse(inset) * curve, 1e-10), vec3(2.2));
}
#endif
#ifdef TONE_MAPPING_NONE
vec3 tone_map(vec3 color) { return color; }
#endif

vec3 to_display(vec3 exposed) {
    const float brightest = 1e12; // Its square still fits a float.
    return clamp(tone_map(clamp(exposed, 0.0, brightest)), 0.0, 1.0);
}

