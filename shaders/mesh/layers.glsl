// Depth peeling (Everitt, "Interactive Order-Independent Transparency", 2001). A layer holds the samples that lie behind
// one depth buffer and not behind the next. So each sample is in exactly one layer, however its depth is rounded.
#include "mesh/point_from_varyings.glsl"

#ifdef CHOOSES_SAMPLES
#define LayerDepths sampler2DMSArray
const int LAYER_SAMPLES = 4;
vec2 from_centre(int number) { return msaa_position(number) - 0.5; }
#else
#define LayerDepths sampler2DArray
const int LAYER_SAMPLES = 1;
vec2 from_centre(int number) { return vec2(0.0); }

void keep_samples(int samples) {
    if ((samples & 1) == 0) discard;
}
#endif

layout(binding = LAYER_DEPTHS_UNIT) uniform LayerDepths nearer_layer;
layout(binding = LAYER_DEPTHS_UNIT + 1) uniform LayerDepths farther_layer;

// A bit for each sample that is clearly behind the stored depth, which is reversed.
int samples_behind(LayerDepths depths, vec2 slope) {
    float depth = gl_FragCoord.z * (1.0 + 2e-6) + (abs(slope.x) + abs(slope.y)) / 128.0;
    ivec3 texel = ivec3(gl_FragCoord.xy, this_view_index());
    int samples = 0;
    for (int i = 0; i < LAYER_SAMPLES; ++i) samples |= int(depth + dot(slope, from_centre(i)) < texelFetch(depths, texel, i).x) << i;
    return samples;
}

// It takes derivatives, so it must come before any discard.
int samples_in_layer() {
    vec2 slope = vec2(dFdx(gl_FragCoord.z), dFdy(gl_FragCoord.z));
    return (frame.has_nearer_layer ? samples_behind(nearer_layer, slope) : 15) &
           ~(frame.has_farther_layer ? samples_behind(farther_layer, slope) : 0);
}
