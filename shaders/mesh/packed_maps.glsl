// The textures for which no sampler is left lie in one buffer, and are filtered here. packed_maps.cpp has the layout.
// A hook's call of texture() or its kin on one of them is given the prefix "packed_".
layout(binding = PACKED_MAPS_UNIT) uniform usamplerBuffer packed_maps;

struct PackedMap {
    int index;
};

ivec4 packed_header(PackedMap map, int row) { return ivec4(texelFetch(packed_maps, 2 * map.index + row)); }

ivec2 packed_textureSize(PackedMap map, int level) { return max(packed_header(map, 0).yz >> level, 1); }

vec4 packed_texelFetch(PackedMap map, ivec2 texel, int level) {
    int first = packed_header(map, 0).x;
    for (int i = 0; i < level; ++i) first += packed_textureSize(map, i).x * packed_textureSize(map, i).y;
    int number = first + texel.y * packed_textureSize(map, level).x + texel.x;
    uvec4 pair = texelFetch(packed_maps, number >> 1);
    uvec2 halves = (number & 1) == 0 ? pair.xy : pair.zw;
    return vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
}

vec4 packed_level(PackedMap map, vec2 uv, int level) {
    ivec4 options = packed_header(map, 1); // The two wraps, and whether it is linear.
    vec2 size = vec2(packed_textureSize(map, level));
    vec2 place = options.z != 0 ? uv * size - 0.5 : floor(uv * size);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; ++i) {
        vec2 corner = vec2(i & 1, i >> 1);
        vec2 centre = floor(place) + corner + 0.5;
        centre = mix(centre, mod(centre, size), equal(options.xy, ivec2(0)));
        centre = mix(centre, size - abs(mod(centre, 2.0 * size) - size), equal(options.xy, ivec2(2)));
        vec2 weights = mix(1.0 - fract(place), fract(place), corner);
        sum += weights.x * weights.y * packed_texelFetch(map, ivec2(clamp(centre, vec2(0.0), size - 0.5)), level);
    }
    return sum;
}

vec4 packed_textureLod(PackedMap map, vec2 uv, float level) {
    return packed_level(map, uv, int(clamp(level, 0.0, float(packed_header(map, 0).w - 1))));
}

vec4 packed_textureGrad(PackedMap map, vec2 uv, vec2 dx, vec2 dy) {
    vec2 size = vec2(packed_textureSize(map, 0));
    return packed_textureLod(map, uv, log2(max(max(length(dx * size), length(dy * size)), 1.0)));
}

#ifdef FRAGMENT_STAGE
vec4 packed_texture(PackedMap map, vec2 uv) { return packed_textureGrad(map, uv, dFdx(uv), dFdy(uv)); }
#else
vec4 packed_texture(PackedMap map, vec2 uv) { return packed_textureLod(map, uv, 0.0); }
#endif
