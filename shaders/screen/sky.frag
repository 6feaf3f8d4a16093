// The environment's own image, behind everything.
#include "common/environment.glsl"
#include "common/finish.glsl"

layout(binding = FIRST_MAP_UNIT) uniform sampler2D sky;

in vec2 screen_position;
flat in int view_index;

void main() {
    View view = views[view_index];
    vec4 across;
    vec4 down;
    ray_planes(view, screen_position, across, down);
    vec3 ray = normalize(cross(down.xyz, across.xyz));
    vec3 d = to_environment(ray);
    vec2 uv = vec2(0.5 + atan(d.z, d.x + 1e-20) / (2.0 * PI), atan(length(d.xz), d.y) / PI);
    // The derivatives of uv itself jump at the seam.
    float texels_per_pixel = max(length(dFdx(d)), length(dFdy(d))) * float(textureSize(sky, 0).y) / PI;
    vec3 nits = textureLod(sky, uv, log2(max(texels_per_pixel, 1.0))).rgb * frame.sky_gain;
    finish_lit(frame.sky_blur > 0.0 ? environment_specular(ray, frame.sky_blur) : nits, 1.0, view.exposure);
}
