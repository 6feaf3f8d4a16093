// Stage 4, light: the nits that a surface sends toward the eye. Lights follow KHR_lights_punctual.
#include "common/frame.glsl"
#include "mesh/brdf.glsl"
#include "mesh/environment.glsl"
#ifdef LOBE_TRANSMISSION
#include "mesh/transmission.glsl"
#endif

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

#ifdef HAS_SHADOWS
#include "mesh/shadows.glsl"
#else
float shadow_visibility(int light, vec3 normal, vec3 to_light, vec3 eye) { return 1.0; }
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

// Adds the light to the first column, and to the second as if nothing cast a shadow.
void add_light(inout mat2x3 sums, Surface s, Brdf b, int light, Incident incident, vec3 eye) {
    incident.visibility = shadow_visibility(light, s.smooth_normal, incident.direction, eye);
    vec3 response = eval_brdf(b, incident.direction);
#ifdef HAS_EFFECTS
    light_hooks(s, b, incident, response);
    response = max(response, 0.0);
#endif
    vec3 nits = response * incident.illuminance;
    sums += mat2x3(nits * incident.visibility, nits);
}

// The loops test last, since llvmpipe runs a body once more, with no effect, for a test that fails at the top.
mat2x3 direct_light(Surface s, Brdf b, vec3 eye) {
    mat2x3 sums = mat2x3(0.0);
#ifdef HAS_DIRECTIONAL_LIGHTS
    int sun = 0;
    do {
        add_light(sums, s, b, sun, directional_light(frame.light_row + sun * LIGHT_ROWS), eye);
    } while (++sun < frame.light_counts.x);
#endif
#ifdef HAS_POSITIONAL_LIGHTS
    ivec2 entries = lights_near(eye);
    if (entries.x < entries.y) {
        do {
            int i = table_ints(entries.x).x;
            add_light(sums, s, b, i, positional_light(frame.light_row + i * LIGHT_ROWS, eye), eye);
        } while (++entries.x < entries.y);
    }
#endif
    return sums;
}

// The part that comes from the environment, and the rest.
mat2x3 light(Surface s, View view, Gathered gathered, float normal_variance) {
    Brdf b = make_brdf(s, point.to_eye);
    vec3 ambient = environment_light(s, b, gathered, normal_variance);
#ifdef LOBE_TRANSMISSION
    ambient += transmitted_light(s, b, view);
#endif
    return mat2x3(ambient, s.emission * b.emitted + direct_light(s, b, view.eye)[0]);
}

#ifdef CATCHES_SHADOW
// The share of a matte floor's light that is lost.
float shadow_on(Surface s, View view, Gathered gathered) {
    s.base_color = vec4(1.0);
    s.metallic = s.f90 = 0.0;
    s.f0 = vec3(0.0);
    vec3 sky = environment_diffuse(s.normal);
    vec2 sums = vec3(1.0) * (direct_light(s, make_brdf(s, point.to_eye), view.eye) + mat2x3(sky * gathered.diffuse_share, sky));
    return sums.y > 0.0 ? saturate(1.0 - sums.x / sums.y) : 0.0;
}
#endif
