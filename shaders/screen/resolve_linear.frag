// Tone maps each linear sample, adds what is unlit, lays it on the background, and only then averages, so
// that the edge of something very bright stays smooth.
#include "common/display.glsl"
#include "screen/samples.glsl"

layout(binding = FIRST_MAP_UNIT) uniform Samples lit_target;
layout(binding = FIRST_MAP_UNIT + 1) uniform Samples unlit_target;

layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_radiance;

// Premultiplied.
vec4 display_sample(vec4 lit, vec4 unlit) {
    View view = this_view();
    float coverage = lit.a > 0.0 ? lit.a : 1.0; // Additive light covers nothing.
    vec3 exposed = lit.rgb * (view.exposure / coverage);
    vec4 color = vec4(to_display(exposed) * coverage, lit.a) + unlit;
    color += vec4(view.background.rgb, 1.0) * view.background.a * saturate(1.0 - color.a);
    // Straight alpha can show light over nothing only by covering as much.
    return min(vec4(color.rgb, max(color.a, max_component(color.rgb))), 1.0);
}

void main() {
    vec4 display = vec4(0.0);
    vec4 radiance = vec4(0.0);
    for (int i = 0; i < SAMPLES; ++i) {
        vec4 lit = read_sample(lit_target, i);
        vec4 unlit = read_sample(unlit_target, i);
        display += display_sample(lit, unlit);
        radiance += lit + unlit;
    }
    out_color = encode_mean(display);
    out_radiance = radiance / float(SAMPLES);
}
