// Reading a target's samples at this pixel, and averaging them for the display.
#include "common/frame.glsl"
#include "common/srgb.glsl"

flat in int view_index;

View this_view() {
#ifdef MULTI_VIEW
    return views[view_index];
#else
    return views[0];
#endif
}

#ifdef MULTISAMPLED
#define Samples sampler2DMSArray
#define read_sample(target, i) texelFetch(target, ivec3(gl_FragCoord.xy, view_index), i)
#else
#define Samples sampler2DArray
#ifdef SUPERSAMPLED
#define read_sample(target, i) texelFetch(target, ivec3(2 * ivec2(gl_FragCoord.xy) + ivec2(i & 1, i >> 1), view_index), 0)
#else
#define read_sample(target, i) texelFetch(target, ivec3(gl_FragCoord.xy, view_index), 0)
#endif
#endif

// From a sum of premultiplied samples to sRGB with straight alpha, which leaves no fringe on any backdrop.
vec4 encode_mean(vec4 sum) {
    return vec4(encode_srgb(sum.a > 0.0 ? sum.rgb / sum.a : this_view().background.rgb), sum.a / float(SAMPLES));
}

