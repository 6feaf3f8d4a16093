// The depth of the opaque scene, for hooks to read.
#include "screen/depth.glsl"

layout(binding = FIRST_MAP_UNIT) uniform Samples depths;
layout(location = 0) out float out_depth;

void main() { out_depth = pixel_depth(depths, ivec3(gl_FragCoord.xy, view_index)); }
