// The nearest hit of each ray in the queue. Bin 0 is for the rays that miss.
#include "trace/bvh.glsl"
#include "trace/binning.glsl"

void main() {
    int item = has_item() ? this_item() : 0;
    int bin = -1;
    Ray ray = rays[item];
    if (has_item() && ray.t_max > 0.0) {
        Hit hit = traverse(ray, 0);
        bin = hit.instance == NO_HIT ? 0 : instance_links(hit.instance).z;
        if (bin > 0) store_hit(item, hit);
    }
    add_to_bin(int(gl_GlobalInvocationID.x), item, bin);
}
