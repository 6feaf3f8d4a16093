// Describes the surface at each hit. A ray goes on where the AOVs would show nothing.
#include "trace/queue.glsl"
#include "trace/hit_surface.glsl"

void main() {
    if (!has_item()) return;
    int item = this_item();
    Ray ray = rays[item];
    Hit hit = load_hit(item);
    read_hit(hit, ray.direction, unpack_cone(ray.cone).x);
    point.pixel = vec2(0.5);
    Surface s = hit_surface();
    results[item].emission = s.emission * s.base_color.a;
#ifdef CATCHES_SHADOW
    s.base_color.a = 0.0;
#endif
    if (s.base_color.a < frame.label_alpha) {
        rays[item].t_min = hit.t;
        rays[item].last_instance = hit.instance;
        return;
    }
    results[item].position = geometry.position + trace.anchor + scene_origin();
    results[item].distance = hit.t;
    results[item].normal = s.normal;
    results[item].triangle_number = uint(geometry.triangle + 1);
    results[item].id = uint(NODE_ID(point.node_row));
    results[item].label = uint(NODE_LABEL(point.node_row));
    results[item].posed_triangle = uint(hit.triangle);
    results[item].barycentrics = hit.barycentrics;
    rays[item].t_max = 0.0;
}
