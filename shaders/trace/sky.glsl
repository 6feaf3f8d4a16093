// The environment as a light: its own image, and a way to sample it by brightness.
#include "trace/path.glsl"

#ifdef HAS_ENVIRONMENT
layout(binding = SKY_UNIT) uniform sampler2D sky;
// A quadtree over the image, level by level. A node holds the chances of its four parts. sky_table.cpp writes it.
layout(binding = SKY_TABLE_UNIT) uniform usamplerBuffer sky_table;

vec4 sky_node(int level, ivec2 cell) {
    return uintBitsToFloat(texelFetch(sky_table, (0x55555555 & ((1 << 2 * level) - 1)) + (cell.y << level) + cell.x));
}

struct SkySample {
    vec3 direction;
    vec3 nits;
    float pdf; // For each steradian.
};

SkySample sky_sample(vec3 direction, vec2 uv, float cell_chance, float sine) {
    float density = cell_chance * float(1 << 2 * trace.sky_levels) / (2.0 * PI * PI * max(sine, 1e-6));
    return SkySample(direction, textureLod(sky, uv, 0.0).rgb * frame.sky_gain, density);
}

SkySample sky_toward(vec3 direction) {
    vec3 d = to_environment(direction);
    float sine = length(d.xz);
    vec2 uv = vec2(0.5 + atan(d.z, d.x + 1e-20) / (2.0 * PI), atan(sine + 1e-20, d.y) / PI);
    ivec2 cell = ivec2(clamp(uv, 0.0, 0.999999) * float(1 << trace.sky_levels));
    vec4 chances = sky_node(trace.sky_levels - 1, cell >> 1);
    vec2 row = (cell.y & 1) == 0 ? chances.xy : chances.zw;
    return sky_sample(direction, uv, (cell.x & 1) == 0 ? row.x : row.y, sine);
}

// Hierarchical warping keeps the numbers' stratification. Clarberg et al., "Wavelet Importance Sampling", 2005.
SkySample sample_sky(vec2 numbers) {
    ivec2 cell = ivec2(0);
    float chance;
    int level = 0;
    do {
        vec4 chances = sky_node(level, cell);
        bool is_upper = choose(numbers.y, (chances.x + chances.y) / max(dot(chances, vec4(1.0)), 1e-36));
        vec2 row = is_upper ? chances.xy : chances.zw;
        bool is_left = choose(numbers.x, row.x / max(row.x + row.y, 1e-36));
        chance = is_left ? row.x : row.y;
        cell = 2 * cell + ivec2(!is_left, !is_upper);
    } while (++level < trace.sky_levels);
    vec2 uv = (vec2(cell) + numbers) / float(1 << trace.sky_levels);
    vec2 polar = on_circle(0.5 * uv.y);
    vec2 around = mat2(frame.environment_turn.x, -frame.environment_turn.y, frame.environment_turn.yx) * on_circle(uv.x - 0.5) * polar.y;
    return sky_sample(vec3(around.x, polar.x, around.y), uv, chance, polar.y);
}
#endif

// Whether the plain background takes the environment's place for this path, as it does behind glass.
bool sees_plain_background() { return has(ray.flags, PATH_SEES_BACKGROUND) && !frame.shows_sky && views[0].background.a > 0.0; }

// Takes the share that shows a transparent background out of a path that leaves through glass. A shadow catcher's weight
// in the same number comes first.
void let_background_through() {
    if (!has(ray.flags, PATH_SEES_BACKGROUND) || result.first_hit.w > 0.0) return;
    float roughness = sqrt(2.0 * max(unpack_cone(ray.cone).y - trace.pixel_cone.y, 0.0));
    float clear = min_component(ray.throughput) * glass_clarity(views[0], roughness);
    ray.throughput -= clear;
    results[path].first_hit.w = result.first_hit.w = -clear;
}

#ifdef HAS_PHOTO
#include "common/photo.glsl"

// A photograph lies infinitely far away. Only a pinhole can say where a bent ray meets it.
vec4 background_ahead() {
    vec4 clip = views[0].to_clip * vec4(ray.direction, 0.0);
    bool projects = views[0].perspective == 1.0 && clip.w > 0.01;
    return photo_at(projects ? (clip.xy / clip.w * vec2(1.0, -1.0) + 1.0) / frame.pixel_size : vec2(path_pixel) + 0.5);
}
#else
vec4 background_ahead() { return views[0].background; }
#endif

// The nits that a ray finds if it meets nothing, less the share that a light sample has brought.
vec3 escaped_light() {
    vec3 nits = vec3(0.0);
#ifdef HAS_ENVIRONMENT
    SkySample found = sky_toward(ray.direction);
    nits = found.nits * (ray.pdf > 0.0 ? 1.0 - light_weight(found.pdf, ray.pdf) : 1.0);
#endif
    vec4 plain = background_ahead();
    return sees_plain_background() ? mix(nits, plain.rgb / max(views[0].exposure, 1e-20), plain.a) : nits;
}
