// What the two shaders that trace camera rays share: the rays, and the list of fragments that they add to.
#include "trace/bvh.glsl"
#include "trace/camera.glsl"
#include "deferred/fragment.glsl"

layout(std430, binding = BINS_BUFFER) buffer Bins { int has_bin[]; };

// `past` is the hit that the ray goes on from, if its distance is not 0.
Hit trace_sample(ivec3 texel, int number, Hit past) {
    View view = views[texel.z];
    vec3 origin;
    vec3 direction;
    bool is_seen = camera_ray(view, vec2(texel.xy) + sample_position(number), origin, direction);
    vec2 reach = is_seen ? clip_range(view, origin, direction) : vec2(0.0);
    return traverse(Ray(origin + (view.eye - trace.anchor), max(reach.x, past.t), direction, reach.y, vec3(0.0), 0.0, INSTANCE_CAMERA, past.instance, 0u, 0.0),
                    view.scene);
}

shared int group_total;

// Reserves `count` places in the fragment list, and returns the first. All threads of a group must call it,
// since they share one global atomic.
int reserve_fragments(int count) {
    if (gl_LocalInvocationIndex == 0u) group_total = 0;
    barrier();
    int rank = atomicAdd(group_total, count);
    barrier();
    if (gl_LocalInvocationIndex == 0u && group_total > 0) group_total = atomicAdd(fragment_total, group_total);
    barrier();
    return group_total + rank;
}

bool needs_fragment(int instance) { return instance >= 0 || frame.shows_sky; }

void store_fragment(int place, Fragment fragment) {
    fragment_rows[place] = pack_fragment(fragment);
    int bin = fragment.instance < 0 ? 0 : instance_links(fragment.instance).z;
    if (has_bin[bin] == 0) has_bin[bin] = 1;
}
