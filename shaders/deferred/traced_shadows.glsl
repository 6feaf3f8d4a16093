// How much of a light reaches this fragment, by the ray that shadow_rays.comp has sent.

float shadow_visibility(int light, vec3 normal, vec3 to_light, vec3 eye) {
    int slot = SHADOWS_RAY_SLOT(GRID_ROWS + light);
    if (slot < 0) return 1.0;
    float arrived = shadow_rays[slot * trace.fragment_count + this_place() - trace.first_fragment].contribution.a;
    return 1.0 - frame.shadow_strength * (1.0 - arrived);
}
