// Image-based light by the split sum (Karis, "Real Shading in Unreal Engine 4", 2013).
//
// The levels are octahedral maps (Cigolle et al., "A Survey of Efficient Representations for Independent
// Unit Vectors", 2014), side by side and each two texels wider than its size. Level i is filtered for roughness
// i / ENVIRONMENT_STEPS, and one more holds the diffuse light. A CPU samples these much faster than a cube map.
#include "common/frame.glsl"

layout(binding = ENVIRONMENT_UNIT) uniform sampler2D environment;

vec2 octahedral_uv(vec3 world_direction) {
    vec3 d = to_environment(world_direction);
    vec2 p = d.xz / max(abs(d.x) + abs(d.y) + abs(d.z), 1e-20);
    vec2 folded = (1.0 - abs(p.yx)) * mix(vec2(1.0), vec2(-1.0), lessThan(p, vec2(0.0)));
    return (d.y < 0.0 ? folded : p) * 0.5 + 0.5;
}

vec3 environment_level(vec2 uv, int level) {
    int halvings = min(level, findMSB(frame.environment_size / ENVIRONMENT_MIN_SIZE));
    int size = frame.environment_size >> halvings;
    int left = 2 * (frame.environment_size - size) + (level - halvings) * size + 2 * level;
    float inset = level == 0 ? 1.0 : 0.5; // Level 0 has a border, and the rest hold their cells' corners.
    return textureLod(environment, (uv * float(size) + vec2(left, 0) + inset) / vec2(textureSize(environment, 0)), 0.0).rgb;
}

// The mean radiance over a cosine lobe.
vec3 environment_diffuse(vec3 normal) {
    vec3 radiance = environment_level(octahedral_uv(normal), ENVIRONMENT_STEPS + 1);
#ifndef ENVIRONMENT_IS_SUNLESS
    radiance += frame.sun_diffuse * max(to_environment(normal) * frame.sun_directions, 0.0);
#endif
    return radiance * (frame.environment_gain * environment_scale());
}

// The mean radiance over a GGX lobe.
vec3 environment_specular(vec3 direction, float roughness) {
    float level = roughness * float(ENVIRONMENT_STEPS);
    level = min(level, level * level); // Next to the mirror, follow the lobe's width.
    int below = min(int(level), ENVIRONMENT_STEPS - 1);
    vec2 uv = octahedral_uv(direction);
    return mix(environment_level(uv, below), environment_level(uv, below + 1), level - float(below)) * (frame.environment_gain * environment_scale());
}
