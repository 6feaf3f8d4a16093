// The scene so far, premultiplied and in the units of the lit target, for glass to look through and for bloom to spread.
#include "screen/samples.glsl"

layout(binding = FIRST_MAP_UNIT) uniform Samples lit_target;
layout(binding = FIRST_MAP_UNIT + 1) uniform Samples unlit_target;

layout(location = 0) out vec4 out_color;

void main() {
    vec4 to_lit = vec4(vec3(frame.pre_exposed ? 1.0 : 1.0 / max(this_view().exposure, 1e-20)), 1.0);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < SAMPLES; ++i) sum += read_sample(lit_target, i) + read_sample(unlit_target, i) * to_lit;
    sum /= float(SAMPLES);
#ifdef HAS_PHOTO
    vec4 behind = background_here();
    sum += vec4(behind.rgb, 1.0) * to_lit * behind.a * saturate(1.0 - sum.a);
#endif
    out_color = frame.pre_exposed ? min(sum, MAX_PRE_EXPOSED) : sum;
}
