// Stage 4, light: the nits that a surface sends toward the eye. Lights follow KHR_lights_punctual.
#include "common/frame.glsl"
#include "mesh/brdf.glsl"
#ifdef HAS_ENVIRONMENT
#include "mesh/environment.glsl"
#endif

// A light's rows: colour times intensity, and the cone's offset; the direction toward it, and the cone's
// scale; its position, and one over its range squared; its decay.
const int LIGHT_ROWS = 4;

// One light, as it arrives at a point.
struct Incident {
    vec3 direction;   // Toward the light.
    vec3 illuminance; // Lux, on a surface that faces it.
};

Incident directional_light(int row) { return Incident(row_floats(row + 1).xyz, row_floats(row).rgb); }

Incident point_light(int row, vec3 eye) {
    vec4 place = row_floats(row + 2);
    vec3 offset = (place.xyz - eye) - point.position;
    float distance2 = max(dot(offset, offset), 1e-12);
    float window = saturate(1.0 - square(distance2 * place.w));
    return Incident(offset * inversesqrt(distance2), row_floats(row).rgb * window * pow(distance2, -0.5 * row_floats(row + 3).x));
}

Incident spot_light(int row, vec3 eye) {
    Incident incident = point_light(row, eye);
    vec4 axis = row_floats(row + 1);
    incident.illuminance *= square(saturate(dot(axis.xyz, incident.direction) * axis.w + row_floats(row).w));
    return incident;
}

vec3 reflected(Brdf b, Incident incident) { return respond(b, incident.direction) * incident.illuminance; }

vec3 light(Surface s, vec3 to_eye, vec3 eye, float normal_variance) {
    Brdf b = make_brdf(s, to_eye);
    vec3 radiance = s.emission;
#ifdef HAS_ENVIRONMENT
    radiance += environment_light(s, b, normal_variance);
#endif
    int row = frame.light_row;
#ifdef HAS_DIRECTIONAL_LIGHTS
    for (int i = 0; i < frame.light_counts.x; ++i, row += LIGHT_ROWS) radiance += reflected(b, directional_light(row));
#endif
#ifdef HAS_POINT_LIGHTS
    for (int i = 0; i < frame.light_counts.y; ++i, row += LIGHT_ROWS) radiance += reflected(b, point_light(row, eye));
#endif
#ifdef HAS_SPOT_LIGHTS
    for (int i = 0; i < frame.light_counts.z; ++i, row += LIGHT_ROWS) radiance += reflected(b, spot_light(row, eye));
#endif
    return radiance;
}

// Of the normal within one pixel, for a filter with a standard deviation of 0.3 pixels.
float variance_of(vec3 normal) { return 0.09 * (dot(dFdx(normal), dFdx(normal)) + dot(dFdy(normal), dFdy(normal))); }

