// Stores a fragment's colour in each of its samples, as the rasteriser would.
#ifdef MULTISAMPLED
layout(binding = 0) writeonly uniform image2DMSArray out_samples;
#define store_sample(texel, number, color) imageStore(out_samples, texel, number, color)
#else
layout(binding = 0) writeonly uniform image2DArray out_samples;
#ifdef ANTI_ALIASED
#define store_sample(texel, number, color) imageStore(out_samples, (texel) * ivec3(2, 2, 1) + ivec3((number) & 1, (number) >> 1, 0), color)
#else
#define store_sample(texel, number, color) imageStore(out_samples, texel, color)
#endif
#endif

void store_color(Fragment fragment, vec4 color) {
    for (int number = 0; number < SAMPLE_COUNT; ++number) {
        if (has(fragment.samples, 1u << number)) store_sample(fragment.texel, number, color);
    }
}
