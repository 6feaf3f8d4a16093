// The mean of a square of 4 by 4 texels, as far as they lie on one surface. It holds each of the SSAO's patterns once.
// Texels across a crease still count a little, since a part of the patterns alone is noisy.
#include "screen/samples.glsl"

layout(binding = FIRST_MAP_UNIT) uniform sampler2DArray noisy;
layout(location = 0) out vec2 out_occlusion; // The visibility and the depth.

vec3 normal_of(vec4 texel) { return unpackSnorm4x8(floatBitsToUint(texel.w)).xyz; }

void main() {
    vec4 own = texelFetch(noisy, THIS_TEXEL, 0);
    ivec2 size = textureSize(noisy, 0).xy;
    ivec2 corner = max(min(THIS_TEXEL.xy - 1, size - 4), 0);
    vec2 sums = vec2(own.x, 1.0) * 1e-3;
    int i = 0;
    do {
        vec4 other = texelFetch(noisy, ivec3(min(corner + ivec2(i & 3, i >> 2), size - 1), view_index), 0);
        float likeness = saturate(2.0 - abs(other.y - own.y) / max(own.z, 1e-30)) * clamp(2.0 * dot(normal_of(own), normal_of(other)) - 0.5, 0.25, 1.0);
        sums += vec2(other.x, 1.0) * likeness;
    } while (++i < 16 && own.z > 0.0);
    out_occlusion = vec2(sums.x / sums.y, own.y);
}
