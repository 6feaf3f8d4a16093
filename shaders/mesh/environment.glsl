// Image-based light on a surface.
#include "mesh/optional_environment.glsl"

// The roughness that also covers how the normal turns within the pixel, so that small mirrors do not sparkle.
// Tokuyoshi and Kaplanyan, "Improved Geometric Specular Antialiasing", 2019.
float filtered_roughness(float roughness, float normal_variance) {
    return sqrt(sqrt(saturate(square(roughness * roughness) + min(2.0 * normal_variance, 0.18))));
}

vec3 mirrored_environment(vec3 normal, vec3 to_eye, float dominant_shift, float roughness, float normal_variance) {
    return environment_specular(mix(reflect(-to_eye, normal), normal, dominant_shift), filtered_roughness(roughness, normal_variance));
}

vec3 environment_light(Surface s, Brdf b, float normal_variance) {
#ifdef LOBE_ANISOTROPY
    // A stretched lobe is a row of round ones, tilted along the grain.
    const int taps = 7;
    float stretch = sqrt(square(b.alphas.x) - square(b.alphas.y));
    float tap_roughness = sqrt(max(b.alphas.y, 0.2 * stretch));
    vec3 mirrored = vec3(0.0);
    for (int i = 0; i < taps; ++i) {
        vec3 tilted = normalize(b.normal + b.grain * stretch * (float(i) / float(taps - 1) - 0.5) * 1.4);
        mirrored += mirrored_environment(tilted, b.to_eye, b.dominant_shift, tap_roughness, normal_variance) / float(taps);
    }
#else
    vec3 mirrored = mirrored_environment(b.normal, b.to_eye, b.dominant_shift, b.roughness, normal_variance);
#endif
    vec3 around = environment_diffuse(b.normal);
    vec3 nits = b.diffuse * around + b.specular * mirrored;
#ifdef LOBE_DIFFUSE_TRANSMISSION
    nits += b.translucent * environment_diffuse(-b.normal);
#endif
#ifdef LOBE_SHEEN
    nits += b.sheen * around;
#endif
#ifdef LOBE_CLEARCOAT
    nits += b.coat * mirrored_environment(b.coat_normal, b.to_eye, b.coat_dominant_shift, b.coat_roughness, normal_variance);
#endif
    return nits * s.occlusion;
}
