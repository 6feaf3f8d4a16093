// The colour of a surface that is drawn forward.
#include "mesh/point_from_varyings.glsl"
#include "mesh/surface.glsl"
#include "mesh/color.glsl"

void main() {
    read_varyings();
    Surface s = surface();
    float variance = normal_variance(dFdx(s.smooth_normal), dFdy(s.smooth_normal));
    clip(s);
    write_color(s, variance);
}
