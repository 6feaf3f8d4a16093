// How much of a light reaches this point. render/src/scene/shadow_views.hpp says where the maps stand.

layout(binding = SHADOW_UNIT) uniform sampler2DArrayShadow shadow_maps;

int cube_face(vec3 p) {
    vec3 size = abs(p);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    return 2 * axis + ((axis == 0 ? p.x : axis == 1 ? p.y : p.z) < 0.0 ? 1 : 0);
}

// The smallest cascade that holds this point. Each is four times as wide as the last.
int cascade_at(vec3 eye) {
    float radii = length(point.position + (eye - frame.cascade_centre)) / frame.cascade_radius;
    return int(ceil(0.5 * log2(max(radii, 1.0))));
}

float shadow_visibility(int light, vec3 normal, vec3 to_light, vec3 eye) {
    int first_map = SHADOWS_FIRST_MAP_ROW(GRID_ROWS + light);
    int map_count = SHADOWS_MAP_COUNT(GRID_ROWS + light);
    if (map_count == 0) return 1.0;
    bool is_sun = light < frame.light_counts.x;
    first_map += is_sun ? SHADOW_MAP_ROWS * min(cascade_at(eye), map_count - 1) : 0;
    vec3 p = point.position + (eye - SHADOW_MAP_EYE(first_map));

    // Normal-offset bias: the point moves just clear of the texels that the filter reads, whatever the scene's scale.
    float bias = dot(SHADOW_MAP_TEXEL(first_map), vec2(1.0, length(p))) * frame.shadow_bias;
    float cosine = dot(normal, to_light);
    p += bias * (2.0 * sign(cosine) * sqrt(saturate(1.0 - cosine * cosine)) * normal + to_light);

    int row = first_map + (map_count > 1 && !is_sun ? SHADOW_MAP_ROWS * cube_face(p) : 0);
    vec4 seen = SHADOW_MAP_TO_CLIP(row) * vec4(p, 1.0);
    if (max(abs(seen.x), abs(seen.y)) >= seen.w) return 1.0;
    vec4 place = vec4(vec2(0.5, -0.5) * seen.xy / seen.w + 0.5, SHADOW_MAP_LAYER(row), max(seen.z / seen.w, 0.0));

    // PCF: four bilinear comparisons make a tent three texels wide.
    float half_texel = 0.5 / float(textureSize(shadow_maps, 0).x);
    float lit = 0.0;
    for (int i = 0; i < 4; ++i) lit += texture(shadow_maps, place + vec4(vec2(i & 1, i >> 1) * 2.0 - 1.0, 0.0, 0.0) * half_texel);
    return 1.0 - frame.shadow_strength * (1.0 - 0.25 * lit);
}
