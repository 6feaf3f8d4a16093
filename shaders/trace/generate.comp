// Starts each path of a wave at the camera. With REGENERATES, it aims each at its first hit again, for the finish hooks.
#include "trace/path.glsl"

void main() {
    if (!has_item()) return;
    path = int(gl_GlobalInvocationID.x);
    begin_sampling(path);
    View view = views[0];
    vec2 pixel = vec2(path_pixel) + random_pair(FOR_PIXEL, 0u);
    vec4 across;
    vec4 down;
    ray_planes(view, (pixel * frame.pixel_size - 1.0) * vec2(1.0, -1.0), across, down);
    vec3 direction = normalize(cross(normalize(down.xyz), normalize(across.xyz)));
    vec3 origin = (across.w * cross(view.back, down.xyz) + down.w * cross(across.xyz, view.back)) / dot(across.xyz, cross(down.xyz, view.back));

    // A thin lens: the rays of one pixel meet in the plane of focus.
    vec2 on_lens = random_pair(FOR_LENS, 0u);
    vec3 offset = mat2x3(basis_around(view.back)) * on_circle(on_lens.x) * (0.5 * trace.aperture * sqrt(on_lens.y));
    origin += offset;
    direction = normalize(direction + offset * dot(direction, view.back) / trace.focus_distance);

    mat4 planes = transpose(view.to_clip);
    vec4 near = planes[3] - planes[2];
    vec4 far = planes[2];
    float t_min = max(-dot(near, vec4(origin, 1.0)) / dot(near.xyz, direction), 0.0);
    float t_max = dot(far.xyz, direction) < 0.0 ? -dot(far, vec4(origin, 1.0)) / dot(far.xyz, direction) : 1e30;
    uint flags = INSTANCE_CAMERA | PATH_SEES_BACKGROUND | PATH_IS_GUIDE;
    ray = Ray(origin + trace.eye, t_min, direction, t_max, vec3(1.0, 0.0, 0.0), 0.0, flags, 0, pack_cone(trace.pixel_cone), 0.0);
#ifdef REGENERATES
    result = load_result(path);
    layers_weight = result.first_hit.z;
    return_to_first_hit();
#endif
    rays[path] = ray;
    queue[path] = path;
}
