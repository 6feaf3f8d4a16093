// A fragment: the samples of one pixel that lie on one continuous surface. fragment_records.hpp has the C++ side.
#include "common/frame.glsl"
#include "trace/queue.glsl"

struct Fragment {
    ivec3 texel;  // The pixel, and its view.
    uint samples; // The coverage mask, with a bit for each sample.
    int leader;   // The sample whose triangle stands for them all.
    int instance; // Negative for the sky.
    int triangle;
    float t;      // The hit's distance along the leader's ray.
};

const int CLIPPED = -1; // In place of the triangle, once the surface has let the ray through.

uvec4 pack_fragment(Fragment f) {
    return uvec4(uint(f.texel.x | f.texel.y << 14) | f.samples << 28, uint(f.instance + 1 | f.leader << 20) | uint(f.texel.z) << 22, f.triangle,
                 floatBitsToUint(f.t));
}

// A list's first row holds its length, which the CPU may not have waited for.
layout(binding = FRAGMENTS_UNIT) uniform usamplerBuffer fragment_texture;
layout(std430, binding = FRAGMENTS_BUFFER) buffer Fragments {
    int fragment_total;
    uvec4 fragment_rows[];
};

bool has_fragment() { return has_item() && this_place() < int(texelFetch(fragment_texture, 0).x); }

Fragment load_fragment(int item) {
    uvec4 row = texelFetch(fragment_texture, 1 + item);
    return Fragment(ivec3(row.x & 16383u, row.x >> 14 & 16383u, row.y >> 22), row.x >> 28, int(row.y >> 20 & 3u), int(row.y & 0xfffffu) - 1,
                    int(row.z), uintBitsToFloat(row.w));
}

#ifdef ANTI_ALIASED
const int SAMPLE_COUNT = 4;

vec2 sample_position(int number) { return msaa_position(number); }
#else
const int SAMPLE_COUNT = 1;

vec2 sample_position(int number) { return vec2(0.5); }
#endif
