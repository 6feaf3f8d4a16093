// Starts each path of a wave at the camera. With REGENERATES, it aims each at its first hit again, for the finish hooks.
#include "trace/path.glsl"
#include "trace/camera.glsl"

void main() {
    if (!has_item()) return;
    path = int(gl_GlobalInvocationID.x);
    begin_sampling(path);
    View view = views[0];
    vec3 origin;
    vec3 direction;
    bool is_seen = camera_ray(view, vec2(path_pixel) + random_pair(FOR_PIXEL, 0u), origin, direction);

    // A thin lens: the rays of one pixel meet in the plane of focus.
    vec2 on_lens = random_pair(FOR_LENS, 0u);
    vec3 back = measures_along_rays(view) ? -direction : view.back;
    vec3 offset = mat2x3(basis_around(back)) * on_circle(on_lens.x) * (0.5 * trace.aperture * sqrt(on_lens.y));
    origin += offset;
    direction = normalize(direction + offset * dot(direction, back) / trace.focus_distance);

    vec2 reach = is_seen ? clip_range(view, origin, direction) : vec2(0.0);
    uint flags = INSTANCE_CAMERA | PATH_SEES_BACKGROUND | PATH_IS_GUIDE;
    ray = Ray(origin + trace.eye, reach.x, direction, reach.y, vec3(1.0, 0.0, 0.0), 0.0, flags, 0, pack_cone(trace.pixel_cone), 0.0);
#ifdef REGENERATES
    result = load_result(path);
    layers_weight = result.first_hit.z;
    return_to_first_hit();
#endif
    rays[path] = ray;
    queue[path] = path;
}
