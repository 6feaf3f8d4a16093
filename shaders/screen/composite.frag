// Puts a traced picture into the linear targets, where a rasterised one would be.
#include "screen/samples.glsl"
#include "trace/uniforms.glsl"

layout(binding = FIRST_MAP_UNIT) uniform sampler2DArray sums;
layout(binding = FIRST_MAP_UNIT + 1) uniform sampler2DArray denoised;

layout(location = 0) out vec4 out_lit;
layout(location = 1) out vec4 out_unlit;

vec4 mean_of(int layer) { return texelFetch(sums, ivec3(THIS_TEXEL.xy, layer), 0) / float(trace.passes); }
vec4 signal(int layer) { return texelFetch(denoised, ivec3(THIS_TEXEL.xy, layer), 0); }

void main() {
    vec4 lit = mean_of(SUM_DIRECT);
    vec4 unlit = mean_of(SUM_UNLIT);
    lit.rgb = max(lit.rgb + signal(DENOISE_LIGHT).rgb * mean_of(SUM_ALBEDO).rgb, 0.0);

    // A catcher is black, with its shadow as its alpha. It darkens what lies behind it, and covers more of the rest.
    vec2 catcher = mean_of(SUM_CATCHER).xy * signal(DENOISE_CATCHER).r;
    float darkening = 1.0 - catcher.y / max(lit.a + unlit.a, 1e-20);
    lit.a = glass_alpha(lit.a, mean_of(SUM_CATCHER).w, lit.rgb * views[0].exposure);
    out_lit = lit * darkening + vec4(0.0, 0.0, 0.0, catcher.x);
    out_unlit = unlit * darkening;
}
