// One depth for each pixel, for hooks to read: the mean of its samples, which on a plane is the depth at its
// centre, or at an edge the nearest.
#include "screen/samples.glsl"

layout(binding = FIRST_MAP_UNIT) uniform Samples depths;
layout(location = 0) out float out_depth;

void main() {
    float mean = 0.0;
    float nearest = 0.0;
    for (int i = 0; i < SAMPLES; ++i) {
        mean += read_sample(depths, i).x / float(SAMPLES);
        nearest = max(nearest, read_sample(depths, i).x);
    }
    out_depth = mean > 0.98 * nearest ? mean : nearest;
}
