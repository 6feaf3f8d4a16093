// A radiance cache: the mean light that diffuse rays find from each cell of a spatial hash (Binder et al., "Massively
// Parallel Path Space Filtering", 2019). A path that has had a rough bounce takes that mean in place of its tail. A few
// paths are traced first to train it, and radiance_cache.cpp makes the table from them.

struct CacheEntry {
    vec3 nits;
    uint key;
};
layout(std430, binding = RADIANCE_CACHE_BUFFER) readonly buffer RadianceCache { CacheEntry cache_entries[]; };

// A cell's side follows the length of the ray that found it, so its blur covers a small angle at any scale.
int cell_level(Hit hit) { return int(floor(log2(max(hit.t, 1e-30)))) - 2; }

// The ray's octant is in the key too, since the two sides of a wall get their rays from opposite directions. No key is 0.
uint cache_key(int level) {
    ivec3 cell = ivec3(floor(geometry.position * exp2(float(-level)) + 0.37));
    ivec3 facing = 2 * ivec3(round(1.4 * point.face_normal) + 1.0) + ivec3(lessThan(point.to_eye, vec3(0.0)));
    uint key = mix_bits(uint(level * 512 + facing.x * 64 + facing.y * 8 + facing.z));
    for (int axis = 0; axis < 3; ++axis) key = mix_bits(key + uint(cell[axis]));
    return max(key, 1u);
}

// The path forgets all that it has gathered, so that its result is what its new ray finds.
void begin_training(uint key, float side) {
    results[path].unlit.xy = vec2(uintBitsToFloat(key), side);
    result.radiance = vec4(0.0);
    ray.throughput = vec3(1.0);
    ray.flags |= PATH_TRAINS_CACHE;
    for (int slot = 0; slot < SHADOW_SLOTS; ++slot) shadow_rays[path * SHADOW_SLOTS + slot].t_max = 0.0;
}

// Where many such rays end within a cell's side, a wall may stand in the cell, and its mean would carry light through
// the wall. A negative side marks a ray as one of those.
void check_clearance(Hit hit) {
    if (has(ray.flags, PATH_TRAINS_CACHE) && result.unlit.y > 0.0) results[path].unlit.y = hit.t < result.unlit.y ? -1.0 : 0.0;
}

// For a path whose next ray is a diffuse one. It goes on if too few paths have trained its cell.
void use_radiance_cache(Hit hit) {
    uint key = cache_key(cell_level(hit));
    if (trace.cache_size == 0u) {
        if (trace.trains_cache && !has(ray.flags, PATH_TRAINS_CACHE)) begin_training(key, exp2(float(cell_level(hit))));
        return;
    }
    CacheEntry entry = cache_entries[key & (trace.cache_size - 1u)];
    if (entry.key != key) return;
    result.radiance.rgb += ray.throughput * entry.nits;
    end_path();
}
