// Sends a shadow ray from each fragment of one draw group to the light whose number is `range.w`.
#include "trace/queue.glsl"
#include "mesh/point_from_fragment.glsl"

layout(location = 1) uniform int slot; // The light's number among those that cast.

void main() {
    Fragment fragment = load_fragment(this_place());
    if (!has_fragment() || !is_in_bin(fragment)) return;
    read_fragment(fragment);
    int light = range.w;
    int row = frame.light_row + light * LIGHT_ROWS;
    bool is_finite = light >= frame.light_counts.x;
    vec3 target = LIGHT_POSITION(row) - trace.anchor;
    vec3 direction = is_finite ? safe_normalize(target - geometry.position) : LIGHT_AXIS(row);
#ifdef HAS_NORMALS
    vec3 origin = shadow_origin(direction, point.normal * side());
#else
    vec3 origin = shadow_origin(direction, point.face_normal);
#endif
    float reach = is_finite ? distance(target, origin) : 1e30;
    bool is_in_range = LIGHT_POWER(row) != vec3(0.0) && (!is_finite || reach * reach * LIGHT_INVERSE_RANGE2(row) < 1.0);
    int item = slot * trace.fragment_count + this_place() - trace.first_fragment;
    shadow_rays[item] = ShadowRay(origin, 0.0, is_finite ? safe_normalize(target - origin) : direction, is_in_range ? reach : 0.0, vec4(1.0),
                                  vec4(vec3(0.0), this_view().scene));
}
