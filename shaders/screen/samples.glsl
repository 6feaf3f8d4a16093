// Reading a target's samples at this pixel, and averaging them for the display.
#include "common/frame.glsl"
#include "common/srgb.glsl"

#ifdef COMPUTE_STAGE
#define THIS_TEXEL ivec3(gl_GlobalInvocationID)
#else
flat in int view_index;
#define THIS_TEXEL ivec3(gl_FragCoord.xy, view_index)
#endif

View this_view() {
#ifdef MULTI_VIEW
    return views[THIS_TEXEL.z];
#else
    return views[0];
#endif
}

#ifdef HAS_PHOTO
#include "common/photo.glsl"

vec4 background_here() { return photo_at(vec2(THIS_TEXEL.xy) + 0.5); }
#else
vec4 background_here() { return this_view().background; }
#endif

#ifdef MULTISAMPLED
#define Samples sampler2DMSArray
#define read_sample(target, i) texelFetch(target, THIS_TEXEL, i)
#else
#define Samples sampler2DArray
#ifdef SUPERSAMPLED
#define read_sample(target, i) texelFetch(target, THIS_TEXEL * ivec3(2, 2, 1) + ivec3(i & 1, i >> 1, 0), 0)
#else
#define read_sample(target, i) texelFetch(target, THIS_TEXEL, 0)
#endif
#endif

// From premultiplied linear colour to sRGB with straight alpha, which leaves no fringe on any background.
vec4 encode_display(vec4 color) {
    return vec4(encode_srgb(color.a > 0.0 ? color.rgb / color.a : this_view().background.rgb), color.a);
}
