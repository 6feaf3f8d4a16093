// Averages samples that are tone mapped already. The sampler decodes them to linear light.
#include "screen/samples.glsl"

layout(binding = FIRST_MAP_UNIT) uniform Samples display;

vec4 display_mean() {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < SAMPLES; ++i) {
        vec4 color = read_sample(display, i);
        sum += vec4(color.rgb * color.a, color.a);
    }
    return encode_mean(sum);
}
