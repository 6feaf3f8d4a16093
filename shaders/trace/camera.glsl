// The rays of a pinhole or an orthographic camera. Origins are relative to the eye.
#include "common/frame.glsl"

void camera_ray(View view, vec2 pixel, out vec3 origin, out vec3 direction) {
    vec4 across;
    vec4 down;
    ray_planes(view, to_screen(pixel), across, down);
    direction = normalize(cross(normalize(down.xyz), normalize(across.xyz)));
    origin = (across.w * cross(view.back, down.xyz) + down.w * cross(across.xyz, view.back)) / dot(across.xyz, cross(down.xyz, view.back));
}

// The distances at which a ray passes the near and the far plane.
vec2 clip_range(View view, vec3 origin, vec3 direction) {
    mat4 planes = transpose(view.to_clip);
    vec4 near = planes[3] - planes[2];
    vec4 far = planes[2];
    return vec2(max(-dot(near, vec4(origin, 1.0)) / dot(near.xyz, direction), 0.0),
                dot(far.xyz, direction) < 0.0 ? -dot(far, vec4(origin, 1.0)) / dot(far.xyz, direction) : 1e30);
}
