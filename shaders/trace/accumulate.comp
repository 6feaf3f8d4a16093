// Adds a wave's paths to the sums of their pixels.
#include "common/math.glsl"
#include "trace/queue.glsl"

layout(binding = 0, rgba32f) uniform image2DArray sums;

// The denoiser divides by the albedo, so black counts as this.
const float LEAST_ALBEDO = 0.02;

ivec2 pixel;

void add_to_sum(int layer, vec4 value) {
    imageStore(sums, ivec3(pixel, layer), trace.first_sample == 0 ? value : value + imageLoad(sums, ivec3(pixel, layer)));
}

// One NaN from a hook would spoil the whole pixel, and through the denoiser its neighbours.
vec4 finite(vec4 value) { return dot(abs(value), vec4(1.0)) < 1e30 ? value : vec4(0.0); }

void main() {
    if (!has_item()) return;
    int in_wave = int(gl_GlobalInvocationID.x);
    pixel = ivec2((trace.first_pixel + in_wave) % trace.size.x, (trace.first_pixel + in_wave) / trace.size.x);
    PathResult sum = PathResult(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    // The passes fall into four blocks, each of which is stratified. How far their means differ tells the noise.
    vec4 block_radiance = vec4(0.0);
    vec4 block_albedo = vec4(0.0);
    int pass = 0;
    do {
        PathResult one = load_result(in_wave * trace.wave_samples + pass);
        one.radiance = finite(one.radiance);
        one.albedo = finite(one.albedo);
        // For a shadow catcher: its coverage, and that of what lies behind it.
        vec2 catcher = one.first_hit.w > 0.0 ? vec2(0.0, one.direct.a + one.unlit.a - 1.0) + one.first_hit.w : vec2(0.0);
        sum = PathResult(sum.radiance + one.radiance, sum.direct + finite(one.direct), sum.unlit + finite(one.unlit), sum.albedo + one.albedo,
                         sum.normal + finite(one.normal), sum.first_hit + vec4(catcher, one.first_hit.z, max(-one.first_hit.w, 0.0)));
        vec4 block = vec4(equal(ivec4(4 * (trace.first_sample + pass) / trace.passes), ivec4(0, 1, 2, 3)));
        block_radiance += block * average(one.radiance.rgb);
        block_albedo += block * (average(one.albedo.rgb) + LEAST_ALBEDO * one.first_hit.z);
    } while (++pass < trace.wave_samples);

    add_to_sum(SUM_RADIANCE, sum.radiance);
    add_to_sum(SUM_DIRECT, sum.direct);
    add_to_sum(SUM_UNLIT, sum.unlit);
    add_to_sum(SUM_ALBEDO, sum.albedo + vec4(vec3(LEAST_ALBEDO * sum.first_hit.z), 0.0));
    add_to_sum(SUM_NORMAL, sum.normal);
    add_to_sum(SUM_CATCHER, sum.first_hit);
    add_to_sum(SUM_BLOCK_RADIANCE, block_radiance);
    add_to_sum(SUM_BLOCK_ALBEDO, block_albedo);
}
