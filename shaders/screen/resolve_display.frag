#include "screen/display_mean.glsl"

layout(location = 0) out vec4 out_color;

void main() { out_color = display_mean(); }
