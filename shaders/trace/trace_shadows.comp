// The shadow rays of each path in the queue. One that arrives adds its light, and one that meets a surface which may let
// light through is binned for shading.
#include "trace/bvh.glsl"
#include "trace/binning.glsl"

// Returns the ray's bin, or -1 if it is settled.
int trace_shadow(int path, int item) {
    ShadowRay shadow = shadow_rays[item];
    if (shadow.t_max <= 0.0) return -1;
    Hit hit = traverse(Ray(shadow.origin, shadow.t_min, shadow.direction, shadow.t_max, vec3(0.0), 0.0, INSTANCE_CASTS, 0, 0u, 0.0),
                       int(shadow.absorption.w));
    if (hit.instance >= 0) {
        store_hit(item, hit);
        return instance_links(hit.instance).z;
    }
#ifdef KEEPS_SHADOWS
    if (hit.instance == BLOCKED) shadow_rays[item].contribution = vec4(0.0);
#else
    if (hit.instance == NO_HIT) results[path].radiance += shadow.contribution;
#endif
    shadow_rays[item].t_max = 0.0;
    return -1;
}

void main() {
    int path = has_item() ? this_item() : 0;
    for (int slot = 0; slot < SHADOW_SLOTS; ++slot) {
        int item = path * SHADOW_SLOTS + slot;
        add_to_bin(int(gl_GlobalInvocationID.x) * SHADOW_SLOTS + slot, item, has_item() ? trace_shadow(path, item) : -1);
    }
}
