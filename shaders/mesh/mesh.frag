// The colour of a surface that is drawn forward.
#include "mesh/point_from_varyings.glsl"
#include "mesh/surface.glsl"
#include "mesh/color.glsl"
#ifdef SEE_THROUGH
#include "mesh/layers.glsl"
#endif

void main() {
    read_varyings();
    Surface s = surface();
    float variance = normal_variance(dFdx(s.smooth_normal), dFdy(s.smooth_normal));
#ifdef SEE_THROUGH
    int samples = samples_in_layer();
    clip(s);
    keep_samples(samples);
#else
    clip(s);
#endif
    write_color(s, variance);
}
