// The rays of a camera. Origins are relative to the eye.
#include "common/frame.glsl"
#ifdef HAS_LENS
#include "common/lens.glsl"
#endif

// Returns false if the lens sees nothing at that place.
bool camera_ray(View view, vec2 pixel, out vec3 origin, out vec3 direction) {
#ifdef HAS_LENS
    if (has_lens(view)) {
        vec4 bent = lens_ray(view, to_screen(pixel));
        origin = vec3(0.0);
        direction = bent.w > 0.0 ? bent.xyz : -view.back;
        return bent.w > 0.0;
    }
#endif
    vec4 across;
    vec4 down;
    ray_planes(view, to_screen(pixel), across, down);
    direction = normalize(cross(normalize(down.xyz), normalize(across.xyz)));
    origin = (across.w * cross(view.back, down.xyz) + down.w * cross(across.xyz, view.back)) / dot(across.xyz, cross(down.xyz, view.back));
    return true;
}

// Whether near, far and the focus are distances along each ray, and not planes.
bool measures_along_rays(View view) {
#ifdef HAS_LENS
    return is_wide(view);
#else
    return false;
#endif
}

// The distances at which a ray passes the near and the far plane.
vec2 clip_range(View view, vec3 origin, vec3 direction) {
    if (measures_along_rays(view)) direction = -view.back;
    mat4 planes = transpose(view.to_clip);
    vec4 near = planes[3] - planes[2];
    vec4 far = planes[2];
    return vec2(max(-dot(near, vec4(origin, 1.0)) / dot(near.xyz, direction), 0.0),
                dot(far.xyz, direction) < 0.0 ? -dot(far, vec4(origin, 1.0)) / dot(far.xyz, direction) : 1e30);
}
