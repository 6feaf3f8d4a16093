// Directional, point and spot lights, as in KHR_lights_punctual.
#include "mesh/brdf.glsl"

#ifdef HAS_LIGHT_TABLE
// The light grid and the shadow maps' placement. light_table.cpp writes it.
layout(binding = LIGHT_TABLE_UNIT) uniform usamplerBuffer light_table;

ivec4 table_ints(int row) { return ivec4(texelFetch(light_table, row)); }
vec4 table_floats(int row) { return uintBitsToFloat(texelFetch(light_table, row)); }

// The range of rows that name the point and spot lights which may reach this point.
ivec2 lights_near(vec3 eye) {
    ivec3 size = GRID_SIZE(0);
    ivec3 cell = ivec3(clamp((point.position + (eye - GRID_ORIGIN(0))) * GRID_CELLS_PER_METRE(0), vec3(0.0), vec3(size - 1)));
    return table_ints(GRID_FIRST_CELL_ROW(0) + (cell.z * size.y + cell.y) * size.x + cell.x).xy;
}
#endif

// One light, as it arrives at a point.
struct Incident {
    vec3 direction;   // Toward the light.
    vec3 illuminance; // Lux, on a surface that faces it.
    float visibility; // 0 in its shadow.
};

Incident directional_light(int row) { return Incident(LIGHT_AXIS(row), LIGHT_POWER(row), 1.0); }

Incident point_light(int row, vec3 eye) {
    vec3 offset = (LIGHT_POSITION(row) - eye) - point.position;
    float distance2 = max(dot(offset, offset), 1e-12);
    float window = saturate(1.0 - square(distance2 * LIGHT_INVERSE_RANGE2(row)));
    return Incident(offset * inversesqrt(distance2), LIGHT_POWER(row) * window * pow(distance2, -0.5 * LIGHT_DECAY(row)), 1.0);
}

Incident positional_light(int row, vec3 eye) {
    Incident incident = point_light(row, eye);
#ifdef HAS_SPOT_LIGHTS
    incident.illuminance *= square(saturate(dot(LIGHT_AXIS(row), incident.direction) * LIGHT_CONE_SCALE(row) + LIGHT_CONE_OFFSET(row)));
#endif
    return incident;
}

#ifdef HAS_EFFECTS
void light_hooks(Surface s, Brdf brdf, inout Incident l, inout vec3 response);

// What a light hook adds to put a distribution of microfacets with this value in the place of GGX.
vec3 highlight_change(Brdf b, vec3 to_light, float distribution) {
    vec3 h = safe_normalize(to_light + b.to_eye);
    float alpha = b.roughness * b.roughness;
    float n_dot_l = saturate(dot(b.normal, to_light));
    return (distribution - ggx_distribution(b.normal, h, alpha)) * ggx_visibility(b.n_dot_v, n_dot_l, alpha) *
           fresnel(b.f0, b.f90, saturate(dot(b.to_eye, h))) * n_dot_l;
}
#endif

// Nits toward the eye, from one light with the visibility that `incident` has.
vec3 light_response(Surface s, Brdf b, Incident incident, out vec3 unshadowed) {
    vec3 response = eval_brdf(b, incident.direction);
#ifdef HAS_EFFECTS
    light_hooks(s, b, incident, response);
    response = max(response, 0.0);
#endif
    unshadowed = response * incident.illuminance;
    return unshadowed * incident.visibility;
}
