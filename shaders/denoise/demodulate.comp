// From a picture's sums to the denoiser's signals and guides.
#include "denoise/images.glsl"

vec4 sum_of(int layer) { return texelFetch(sums, ivec3(pixel, layer), 0); }

vec4 light_signal(vec3 albedo) {
    vec3 radiance = sum_of(SUM_RADIANCE).rgb;
    float ratio = average(radiance) / average(albedo);
    vec4 errors = (sum_of(SUM_BLOCK_RADIANCE) - ratio * sum_of(SUM_BLOCK_ALBEDO)) / average(albedo);
    // A few paths that agree prove little.
    float few = max(1.0 - sum_of(SUM_CATCHER).z / 4.0, 0.0);
    return vec4(radiance / albedo, min(dot(errors, errors) * 4.0 / 3.0 + few * ratio * ratio, 1e30));
}

// Each shadow ray arrives or not, so the variance is that of a proportion. Stratification lowers it, once there are enough
// samples. With fewer, the rays' unequal weights raise it.
vec4 catcher_signal(float coverage) {
    float unshadowed = sum_of(SUM_NORMAL).w;
    float shadow = unshadowed > 0.0 ? saturate(1.0 - sum_of(SUM_RADIANCE).w / unshadowed) : 0.0;
    return vec4(vec3(shadow), (shadow * (1.0 - shadow) + 0.25 / coverage) / coverage * clamp(square(45.0 / coverage), 0.5, 2.0));
}

void main() {
    if (!is_inside(pixel)) return;
    vec4 weights = sum_of(SUM_CATCHER);
    vec4 albedo = sum_of(SUM_ALBEDO);
    float weight = max(weights.z, 1e-20);
    imageStore(out_images, ivec3(pixel, DENOISE_LIGHT), weights.z > 0.0 ? light_signal(albedo.rgb) : vec4(vec3(0.0), ABSENT));
    imageStore(out_images, ivec3(pixel, DENOISE_CATCHER), weights.x > 0.0 ? catcher_signal(weights.x) : vec4(vec3(0.0), ABSENT));
    imageStore(out_images, ivec3(pixel, DENOISE_NORMAL), vec4(sum_of(SUM_NORMAL).xyz, albedo.w) / weight);
    imageStore(out_images, ivec3(pixel, DENOISE_ALBEDO), vec4(albedo.rgb / weight, 0.0));
}
