// What the denoiser's shaders share. It filters two signals, each with its variance in alpha: the reflected light divided
// by the albedo, so that textures stay sharp, and the shadow on catchers.
#include "common/math.glsl"
#include "trace/uniforms.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = FIRST_MAP_UNIT) uniform sampler2DArray sums;
layout(binding = FIRST_MAP_UNIT + 1) uniform sampler2DArray images;
layout(binding = 0, rgba32f) writeonly uniform image2DArray out_images;

ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);

bool is_inside(ivec2 place) { return all(greaterThanEqual(place, ivec2(0))) && all(lessThan(place, trace.size)); }
vec4 read_image(ivec2 place, int layer) { return texelFetch(images, ivec3(clamp(place, ivec2(0), trace.size - 1), layer), 0); }

// A pixel that has none of a signal has this variance.
const float ABSENT = -1.0;
