layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

#include "screen/resolve.glsl"

layout(binding = 0, rgba8) writeonly uniform image2DArray out_color;
#ifdef STORES_RADIANCE
layout(binding = 1, rgba32f) writeonly uniform image2DArray out_radiance;
#endif

void main() {
    if (any(greaterThanEqual(THIS_TEXEL, imageSize(out_color)))) return;
    Resolved pixel = resolve();
    imageStore(out_color, THIS_TEXEL, encode_display(pixel.display));
#ifdef STORES_RADIANCE
    imageStore(out_radiance, THIS_TEXEL, pixel.radiance);
#endif
}
