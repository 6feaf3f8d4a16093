// The environment's own image, as a background.
#include "common/environment.glsl"

layout(binding = FIRST_MAP_UNIT) uniform sampler2D sky;

vec3 direction_through(View view, vec2 screen) {
    vec4 across;
    vec4 down;
    ray_planes(view, screen, across, down);
    return normalize(cross(down.xyz, across.xyz));
}

// The derivatives of the image's coordinates jump at its seam, so those of the direction choose the mipmap level.
vec3 sky_nits(vec3 ray, vec3 ray_dx, vec3 ray_dy) {
    vec3 d = to_environment(ray);
    vec2 uv = vec2(0.5 + atan(d.z, d.x + 1e-20) / (2.0 * PI), atan(length(d.xz), d.y) / PI);
    float texels_per_pixel = max(length(ray_dx), length(ray_dy)) * float(textureSize(sky, 0).y) / PI;
    vec3 nits = textureLod(sky, uv, log2(max(texels_per_pixel, 1.0))).rgb * (frame.sky_gain * environment_scale());
    return frame.sky_blur > 0.0 ? environment_specular(ray, frame.sky_blur) : nits;
}
