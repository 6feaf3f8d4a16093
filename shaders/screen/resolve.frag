#include "screen/resolve.glsl"

layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_radiance;

void main() {
    Resolved pixel = resolve();
    out_color = encode_display(pixel.display);
    out_radiance = pixel.radiance;
}
