// The mean of a square of 4 by 4 texels, as far as they lie on one surface. It holds each of the SSAO's patterns once.
#include "screen/samples.glsl"

layout(binding = FIRST_MAP_UNIT) uniform sampler2DArray noisy;
layout(location = 0) out vec2 out_occlusion; // The visibility and the depth.

void main() {
    vec3 own = texelFetch(noisy, THIS_TEXEL, 0).xyz;
    ivec2 size = textureSize(noisy, 0).xy;
    ivec2 corner = max(min(THIS_TEXEL.xy - 1, size - 4), 0);
    vec2 sums = vec2(own.x, 1.0) * 1e-3;
    int i = 0;
    do {
        vec2 other = texelFetch(noisy, ivec3(min(corner + ivec2(i & 3, i >> 2), size - 1), view_index), 0).xy;
        sums += vec2(other.x, 1.0) * (1.0 - smoothstep(own.z, 2.0 * own.z + 1e-30, abs(other.y - own.y)));
    } while (++i < 16 && own.z > 0.0);
    out_occlusion = vec2(sums.x / sums.y, own.y);
}
