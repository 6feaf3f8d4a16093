// Hands the finished colour and its depth to the application's framebuffer.
#include "screen/depth.glsl"

layout(binding = FIRST_MAP_UNIT) uniform sampler2DArray picture;
layout(binding = FIRST_MAP_UNIT + 1) uniform Samples depths;

in vec2 screen_position;
layout(location = 0) out vec4 out_color;

void main() {
    ivec3 texel = ivec3((screen_position * vec2(0.5, -0.5) + 0.5) * vec2(textureSize(picture, 0).xy), 0);
    vec4 color = texelFetch(picture, texel, 0);
    out_color = vec4(encode_srgb(color.rgb), color.a);
    gl_FragDepth = 1.0 - pixel_depth(depths, texel);
}
