// Tone maps each linear sample, adds what is unlit, lays it on the background, and only then averages, so
// that the edge of something very bright stays smooth.
#include "common/display.glsl"
#include "screen/samples.glsl"

layout(binding = FIRST_MAP_UNIT) uniform Samples lit_target;
layout(binding = FIRST_MAP_UNIT + 1) uniform Samples unlit_target;

layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_radiance;

#ifdef BLOOMS
layout(binding = SCENE_COLOR_UNIT) uniform sampler2DArray scene_colors;

// Blurs of doubling width, summed, fall off as the glare of a lens does. Only light past display white spreads.
vec3 glow() {
    vec2 size = vec2(textureSize(scene_colors, 0).xy);
    float finest = max(log2(size.y) - 8.0, 0.0);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 5 * 9; ++i) {
        float level = finest + float(1 + i / 9);
        vec2 tap = vec2(i % 3, i / 3 % 3) - 1.0;
        vec3 nits = textureLod(scene_colors, vec3((gl_FragCoord.xy + tap * exp2(level)) / size, view_index), level).rgb;
        sum += max(nits - 1.0 / max(this_view().exposure, 1e-20), 0.0) * exp2(-dot(tap, tap)) / 4.0;
    }
    return sum / 5.0 * frame.bloom;
}
#else
vec3 glow() { return vec3(0.0); }
#endif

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
    vec4 glare = vec4(glow(), 0.0);
    for (int i = 0; i < SAMPLES; ++i) {
        vec4 lit = read_sample(lit_target, i);
        vec4 unlit = read_sample(unlit_target, i);
        display += display_sample(lit + glare, unlit);
        radiance += lit + unlit;
    }
#ifdef ACCUMULATES
    out_color = display * frame.weight / float(SAMPLES);
#else
    out_color = encode_mean(display);
#endif
    out_radiance = radiance * frame.weight / float(SAMPLES);
}
