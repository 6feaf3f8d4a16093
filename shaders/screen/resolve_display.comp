// On a data centre's GPU only a few of the cores run fragment shaders, and all run this.
layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

#include "screen/display_mean.glsl"

layout(binding = 0, rgba8) writeonly uniform image2DArray out_color;

void main() {
    if (all(lessThan(THIS_TEXEL, imageSize(out_color)))) imageStore(out_color, THIS_TEXEL, display_mean());
}
