// The resolve: from a pixel's samples to its colour and radiance. Each sample is tone mapped and laid on the background
// before they are averaged, so that the edge of something very bright stays smooth.
#include "screen/samples.glsl"

// A pixel's display colour and radiance. Both are premultiplied and linear.
struct Resolved {
    vec4 display;
    vec4 radiance;
};

#ifdef LINEAR_SAMPLES
#include "common/display.glsl"

layout(binding = FIRST_MAP_UNIT) uniform Samples lit_target;
layout(binding = FIRST_MAP_UNIT + 1) uniform Samples unlit_target;

#ifdef BLOOMS
layout(binding = SCENE_COLOR_UNIT) uniform sampler2DArray scene_colors;

// Bloom. Blurs of doubling width, summed, fall off as the glare of a lens does. Only light past display white spreads.
vec3 glow() {
    vec2 size = vec2(textureSize(scene_colors, 0).xy);
    float finest = max(log2(size.y) - 8.0, 0.0);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 5 * 9; ++i) {
        float level = finest + float(1 + i / 9);
        vec2 tap = vec2(i % 3, i / 3 % 3) - 1.0;
        vec3 nits = textureLod(scene_colors, vec3((vec2(THIS_TEXEL.xy) + 0.5 + tap * exp2(level)) / size, THIS_TEXEL.z), level).rgb;
        sum += max(nits - 1.0 / max(this_view().exposure, 1e-20), 0.0) * exp2(-dot(tap, tap)) / 4.0;
    }
    return sum / 5.0 * frame.bloom;
}
#else
vec3 glow() { return vec3(0.0); }
#endif

Resolved resolve_sample(int i, vec3 glare, vec4 background) {
    View view = this_view();
    vec4 lit = read_sample(lit_target, i);
    vec4 unlit = read_sample(unlit_target, i);
    float coverage = lit.a > 0.0 ? lit.a : 1.0; // Additive light covers nothing.
    vec3 exposed = (lit.rgb + glare) * ((frame.pre_exposed ? 1.0 : view.exposure) / coverage);
    vec4 color = vec4(to_display(exposed) * coverage, lit.a) + unlit;
    color += vec4(background.rgb, 1.0) * background.a * saturate(1.0 - color.a);
    // Straight alpha can show light over nothing only by covering as much.
    return Resolved(min(vec4(color.rgb, max(color.a, max_component(color.rgb))), 1.0), lit + unlit);
}
#else
// The fragments have done the rest. The sampler decodes their sRGB.
layout(binding = FIRST_MAP_UNIT) uniform Samples display_target;

vec3 glow() { return vec3(0.0); }

Resolved resolve_sample(int i, vec3 glare, vec4 background) {
    vec4 color = read_sample(display_target, i);
    return Resolved(vec4(color.rgb * color.a, color.a), vec4(0.0));
}
#endif

// The mean of the samples.
Resolved resolve() {
    Resolved sum = Resolved(vec4(0.0), vec4(0.0));
    vec3 glare = glow();
    vec4 background = background_here();
    for (int i = 0; i < SAMPLES; ++i) {
        Resolved one = resolve_sample(i, glare, background);
        sum = Resolved(sum.display + one.display, sum.radiance + one.radiance);
    }
    return Resolved(sum.display / float(SAMPLES), sum.radiance / float(SAMPLES));
}
