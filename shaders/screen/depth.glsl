#include "screen/samples.glsl"

// One depth for a pixel: the mean of its samples, which on a plane is the depth at its centre, or at an edge the
// nearest.
float pixel_depth(Samples depths, ivec3 texel) {
    float mean = 0.0;
    float nearest = 0.0;
    for (int i = 0; i < SAMPLES; ++i) {
        float depth = texelFetch(depths, texel, i).x;
        mean += depth / float(SAMPLES);
        nearest = max(nearest, depth);
    }
    return mean > 0.98 * nearest ? mean : nearest;
}
