// Continues the ray of each fragment that its surface has let through. Such a fragment is one sample.
#include "deferred/camera_rays.glsl"

void main() {
    Fragment fragment = load_fragment(this_place());
    bool goes_on = has_item() && fragment.instance >= 0 && fragment.triangle == CLIPPED;
    if (goes_on) {
        Hit hit = trace_sample(fragment.texel, fragment.leader, Hit(vec2(0.0), 0, fragment.instance, fragment.t));
        fragment = Fragment(fragment.texel, fragment.samples, fragment.leader, hit.instance, hit.triangle, hit.t);
        goes_on = needs_fragment(hit.instance);
    }
    int place = reserve_fragments(int(goes_on));
    if (goes_on) store_fragment(place, fragment);
}
