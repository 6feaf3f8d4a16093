// A photograph as the background.
#include "common/frame.glsl"

layout(binding = PHOTO_UNIT) uniform sampler2D photo;

// Linear, with straight alpha, at a place in the picture in pixels.
vec4 photo_at(vec2 pixel) {
    vec2 size = vec2(textureSize(photo, 0));
    vec2 uv = pixel * frame.photo_window.xy + frame.photo_window.zw;
    float texels_per_pixel = frame.photo_window.y * size.y;
    // At its own size it is not filtered, since a driver's rounding would change its bytes.
    if (abs(texels_per_pixel - 1.0) < 1e-5) return clamp(texelFetch(photo, ivec2(clamp(uv * size + 0.01, vec2(0.0), size - 0.5)), 0), 0.0, 1.0);
    return clamp(textureLod(photo, uv, log2(max(texels_per_pixel, 1.0))), 0.0, 1.0);
}
