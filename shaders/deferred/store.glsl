// Stores a fragment's colour in each of its samples, as the rasteriser would.
#ifdef ANTI_ALIASED
ivec3 texel_of_sample(ivec3 pixel, int number) { return pixel * ivec3(2, 2, 1) + ivec3(number & 1, number >> 1, 0); }
#else
ivec3 texel_of_sample(ivec3 pixel, int number) { return pixel; }
#endif

#ifdef MULTISAMPLED
layout(binding = 0) writeonly uniform image2DMSArray out_samples;

void store_sample(ivec3 pixel, int number, vec4 color) { imageStore(out_samples, pixel, number, color); }
#else
#ifdef COMPOSITES
// A ray meets its surfaces from front to back. Lit and unlit ones have a target each, and share the coverage.
layout(binding = 0, rgba32f) uniform image2DArray out_samples;
layout(binding = 1, rgba32f) readonly uniform image2DArray other_samples;

void store_sample(ivec3 pixel, int number, vec4 color) {
    ivec3 texel = texel_of_sample(pixel, number);
    vec4 nearer = imageLoad(out_samples, texel);
    imageStore(out_samples, texel, nearer + color * saturate(1.0 - nearer.a - imageLoad(other_samples, texel).a));
}
#else
layout(binding = 0) writeonly uniform image2DArray out_samples;

void store_sample(ivec3 pixel, int number, vec4 color) { imageStore(out_samples, texel_of_sample(pixel, number), color); }
#endif
#endif

void store_color(Fragment fragment, vec4 color) {
    for (int number = 0; number < SAMPLE_COUNT; ++number) {
        if (has(fragment.samples, 1u << number)) store_sample(fragment.texel, number, color);
    }
}
