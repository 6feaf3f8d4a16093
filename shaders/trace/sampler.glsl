// Low-discrepancy numbers: the first two dimensions of Sobol's sequence, shuffled and scrambled anew for each use (Burley,
// "Practical Hash-based Owen Scrambling", 2020). Pixels take their samples from one sequence in Morton order, so the errors
// of neighbours cancel (Ahmed and Wonka, "Screen-Space Blue-Noise Diffusion of Monte Carlo Sampling Error", 2020).
#include "trace/uniforms.glsl"

// What a pair of numbers is for.
const uint FOR_PIXEL = 0u, FOR_LENS = 1u, FOR_WAVELENGTH = 2u, FOR_LOBE = 3u, FOR_CHOICES = 4u, FOR_SKY = 5u, FOR_LIGHT_DISC = 6u,
           FOR_LAYER_AND_LIGHT = 7u, FOR_EMITTER = 8u;

ivec2 path_pixel;
uint reversed_index;
uint path_seed;

// The constants are from Wellons, "Prospecting for Hash Functions", 2018.
uint mix_bits(uint x) {
    x = (x ^ x >> 16) * 0x7feb352du;
    x = (x ^ x >> 15) * 0x846ca68bu;
    return x ^ x >> 16;
}

// A permutation in which each bit depends only on those below it. The constants are from Vegdahl, "Building a Better LK
// Hash", 2021.
uint permute_upward(uint x, uint seed) {
    x ^= x * 0x3d20adeau;
    x = (x + seed) * (seed >> 16 | 1u);
    x ^= x * 0x05526c56u;
    return x ^ x * 0x53a22864u;
}

uint morton_code(uvec2 p) {
    p = (p | p << 8) & 0x00ff00ffu;
    p = (p | p << 4) & 0x0f0f0f0fu;
    p = (p | p << 2) & 0x33333333u;
    p = (p | p << 1) & 0x55555555u;
    return p.x | p.y << 1;
}

void begin_sampling(int path) {
    int in_wave = path / trace.wave_samples;
    int pixel = trace.first_pixel + in_wave;
    path_pixel.y = pixel / trace.size.x;
    path_pixel.x = pixel - path_pixel.y * trace.size.x;
    uint pass = uint(trace.first_sample + path - in_wave * trace.wave_samples);
    // 11 bits of each coordinate and 10 of the pass fill the index. The rest of the coordinates go into the seed.
    reversed_index = bitfieldReverse(morton_code(uvec2(path_pixel & 2047)) << uint(findMSB(trace.passes - 1) + 1) | pass);
    path_seed = mix_bits(trace.seed + 0x9e3779b9u * uint(1 + (path_pixel.x >> 11) + 64 * (path_pixel.y >> 11)));
}

// Two numbers from 0 up to 1. `vertex` tells apart the hits of one path.
vec2 random_pair(uint use, uint vertex) {
    uint seed = mix_bits(path_seed + 16u * vertex + use);
    uint x = bitfieldReverse(permute_upward(reversed_index, seed));
    uint y = x ^ x >> 16; // Sobol's second matrix is Pascal's triangle, modulo 2.
    y ^= (y & 0xff00ff00u) >> 8;
    y ^= (y & 0xf0f0f0f0u) >> 4;
    y ^= (y & 0xccccccccu) >> 2;
    y ^= (y & 0xaaaaaaaau) >> 1;
    uvec2 bits = bitfieldReverse(uvec2(permute_upward(x, seed * 0x2c1b3c6du + 1u), permute_upward(y, seed * 0x297a2d39u + 2u)));
    return vec2(ivec2(bits >> 8)) / 16777216.0;
}

// Chooses with that chance, and stretches the number's part of its range back to the whole, for the next choice.
bool choose(inout float number, float chance) {
    bool is_chosen = number < chance;
    number = min((is_chosen ? number : number - chance) / max(is_chosen ? chance : 1.0 - chance, 1e-20), 0.99999994);
    return is_chosen;
}
