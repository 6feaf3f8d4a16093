// Next-event estimation: one sample of each kind of light, and the shadow ray that decides whether it counts.
#include "mesh/punctual.glsl"
#include "trace/scatter.glsl"
#include "trace/sky.glsl"

struct LightSample {
    vec3 direction;
    vec3 target; // For a light at a finite distance.
    bool is_finite;
    vec3 nits; // Toward the eye, if nothing is in the way.
};

struct DirectLight {
    vec3 certain; // The nits that no shadow can take away.
    LightSample samples[SHADOW_SLOTS + 1]; // One more, since an array cannot be empty.
    float emitter_total;
};

#ifdef HAS_ENVIRONMENT
LightSample sample_sky_light(Brdf b) {
    SkySample found = sample_sky(random(FOR_SKY));
    vec3 nits = eval_weighted(b, found.direction, found.pdf, true) * found.nits / max(found.pdf, 1e-30);
    return LightSample(found.direction, vec3(0.0), false, nits);
}
#endif

#ifdef HAS_EMITTERS
// With `is_weighted` false, it stands for all the emitters' light, and no lobe's sample is to follow.
LightSample sample_emitter_light(Brdf b, bool is_weighted, out float total) {
#ifdef TRANSMITS
    EmitterSample found = sample_emitters(vec3(0.0), random(FOR_EMITTER));
#else
    EmitterSample found = sample_emitters(b.body_normal, random(FOR_EMITTER));
#endif
    total = found.total;
    vec3 nits = eval_weighted(b, found.direction, found.mis_pdf, is_weighted && found.casts) * found.nits;
    return LightSample(found.direction, found.target, true, found.pdf > 0.0 ? nits / found.pdf : vec3(0.0));
}
#endif

#ifdef HAS_PUNCTUAL_LIGHTS
// Every light is shaded, and one is chosen for the shadow ray by what its shadow would take away: weighted reservoir sampling.
struct Reservoir {
    vec3 certain;
    vec3 at_stake; // The nits that the chosen light's shadow would take away.
    int row;
    float total;
    float number;
};

void add_to_reservoir(inout Reservoir chosen, Surface s, Brdf b, int row, Incident incident, float weight) {
    vec3 unshadowed;
    vec3 lit = light_response(s, b, incident, unshadowed) * weight;
    incident.visibility = LIGHT_CASTS_SHADOW(row) != 0 ? 1.0 - frame.shadow_strength : 1.0;
#ifdef READS_VISIBILITY
    vec3 shaded = light_response(s, b, incident, unshadowed) * weight;
#else
    vec3 shaded = lit * incident.visibility;
#endif
    float importance = average(abs(lit - shaded));
    chosen.certain += shaded;
    chosen.total += importance;
    if (choose(chosen.number, importance / max(chosen.total, 1e-36))) {
        chosen.at_stake = lit - shaded;
        chosen.row = row;
    }
}

Reservoir gather_punctual_lights(Surface s, Brdf b) {
    Reservoir chosen = Reservoir(vec3(0.0), vec3(0.0), frame.light_row, 0.0, random(FOR_LAYER_AND_LIGHT).y);
#ifdef HAS_DIRECTIONAL_LIGHTS
    int sun = 0;
    do {
        int row = frame.light_row + sun * LIGHT_ROWS;
        add_to_reservoir(chosen, s, b, row, directional_light(row), 1.0);
    } while (++sun < frame.light_counts.x);
#endif
#ifdef HAS_POSITIONAL_LIGHTS
    // Where very many lights reach one point, each path takes a strided subset of them.
    const int max_lights = 64;
    ivec2 entries = lights_near(views[0].eye);
    int stride = (entries.y - entries.x) / max_lights + 1;
    entries.x += int(random(FOR_WAVELENGTH).y * float(stride));
    if (entries.x < entries.y) {
        do {
            int row = frame.light_row + table_ints(entries.x).x * LIGHT_ROWS;
            add_to_reservoir(chosen, s, b, row, positional_light(row, views[0].eye), float(stride));
        } while ((entries.x += stride) < entries.y);
    }
#endif
    return chosen;
}

// The shadow ray goes to a point on the light's disc, whose width is the scene's softness as the casters see it.
LightSample sample_punctual_light(Surface s, Brdf b, out vec3 certain) {
    Reservoir chosen = gather_punctual_lights(s, b);
    certain = chosen.certain;
    bool is_finite = chosen.row >= frame.light_row + frame.light_counts.x * LIGHT_ROWS;
    vec3 centre = LIGHT_POSITION(chosen.row) - trace.anchor;
    vec3 direction = is_finite ? safe_normalize(centre - geometry.position) : LIGHT_AXIS(chosen.row);
    vec2 numbers = random(FOR_LIGHT_DISC);
    vec3 sideways = mat2x3(basis_around(direction)) * on_circle(numbers.x) * (trace.softness * sqrt(numbers.y));
    vec3 target = centre + sideways * min(distance(centre, geometry.position), distance(centre, trace.casters_centre));
    return LightSample(safe_normalize(is_finite ? target - geometry.position : direction + sideways), target, is_finite,
                       chosen.at_stake * (chosen.total / max(average(abs(chosen.at_stake)), 1e-36)));
}
#endif

void send_shadow_ray(int slot, LightSample light, vec3 normal, vec4 contribution) {
    if (contribution == vec4(0.0)) return;
    int item = path * SHADOW_SLOTS + slot;
    vec3 origin = shadow_origin(light.direction, normal);
    shadow_rays[item].origin = origin;
    shadow_rays[item].t_min = 0.0;
    shadow_rays[item].direction = light.is_finite ? safe_normalize(light.target - origin) : light.direction;
    shadow_rays[item].t_max = light.is_finite ? distance(light.target, origin) : 1e30;
    shadow_rays[item].contribution = contribution;
#ifdef HAS_VOLUMES
    shadow_rays[item].absorption.rgb = current_absorption();
#endif
}
