// Encodes the mean of many passes.
#include "screen/samples.glsl"

layout(binding = FIRST_MAP_UNIT) uniform Samples display;

layout(location = 0) out vec4 out_color;

void main() { out_color = encode_display(read_sample(display, 0)); }
