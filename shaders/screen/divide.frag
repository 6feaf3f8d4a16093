// From the sums of gather.frag to what mesh/gathered.glsl reads.
#include "common/environment.glsl"
#include "common/microfacets.glsl"
#include "screen/samples.glsl"

layout(binding = FIRST_MAP_UNIT) uniform Samples positions;
layout(binding = FIRST_MAP_UNIT + 1) uniform Samples depths;
layout(binding = FIRST_MAP_UNIT + 2) uniform Samples base_colors;
layout(binding = FIRST_MAP_UNIT + 3) uniform Samples normals;
layout(binding = FIRST_MAP_UNIT + 4) uniform Samples reflectances;
layout(binding = FIRST_MAP_UNIT + 5) uniform Samples roughnesses;
layout(binding = FIRST_MAP_UNIT + 6) uniform Samples sums[8];

layout(location = 0) out vec4 out_gathered[5];

vec4 share(vec4 arriving, vec4 unoccluded) { return (arriving + 1e-20) / (unoccluded + 1e-20); }

// The split sum takes every lobe to be round, and at a grazing angle it is far from that. This is the mean of the
// environment over the true lobe, divided by the split sum's. Each sample stands for a small lobe of its own
// (Krivanek and Colbert, "Real-time Shading with Filtered Importance Sampling", 2008).
float split_sum_gain(vec3 normal, vec3 to_eye, float roughness, vec3 f0) {
    const int count = 48;
    vec3 across = normalize(cross(normal, to_eye) + 1e-6 * vec3(normal.y - normal.z, normal.z - normal.x, normal.x - normal.y));
    mat3 axes = mat3(cross(across, normal), across, normal);
    vec3 view = vec3((to_eye * axes).xy, clamp(dot(normal, to_eye), 1e-4, 1.0));
    float alpha = roughness * roughness;
    float mirrored = dot(environment_specular(mix(reflect(-to_eye, normal), normal, read_brdf_table(view.z, roughness).z), roughness), vec3(1.0));
    vec2 sum = vec2(0.0);
    for (int i = 0; i < count; ++i) {
        vec3 h = visible_normal(view, 0.95 * alpha, vec2(fract(float(i) * 0.618034), (float(i) + 0.5) / float(count)));
        vec3 light = reflect(-view, h);
        float weight = saturate(light.z) * ggx_visibility(view.z, saturate(light.z), alpha) * max_component(fresnel(f0, vec3(1.0), saturate(dot(view, h))));
        sum += weight * vec2(dot(environment_specular(axes * light, 0.5 * roughness), vec3(1.0)), mirrored);
    }
    // A narrow lobe changes too fast within a pixel for its centre to speak for it.
    return sum.y > 0.0 ? mix(1.0, clamp(sum.x / sum.y, 0.25, 4.0), smoothstep(0.1, 0.25, roughness)) : 1.0;
}

void main() {
    vec4 diffuse = share(read_sample(sums[0], 0), read_sample(sums[1], 0));
    vec4 specular = share(read_sample(sums[4], 0), read_sample(sums[5], 0));

    // The surfaces that bounce light were lit as if in the open. Taking them to be as enclosed as this one, and as
    // bright, makes the further bounces a geometric series, which a white furnace leaves at 1.
    float albedo = min(max_component(read_sample(base_colors, 0).rgb), 0.999);
    float dimming = diffuse.a / (1.0 - (1.0 - diffuse.a) * albedo);

    out_gathered[0] = diffuse;
    out_gathered[1] = (read_sample(sums[2], 0) * dimming + read_sample(sums[3], 0)) / (read_sample(sums[1], 0).a + 1e-20);
    out_gathered[2] = vec4(specular.rgb, 1.0);
    out_gathered[3] = (read_sample(sums[6], 0) * dimming + read_sample(sums[7], 0)) / (read_sample(sums[5], 0).a + 1e-20);
    out_gathered[4] = vec4(read_sample(positions, 0).xyz - views[0].eye, read_sample(depths, 0).x);
    if (out_gathered[4].w > 0.0 && frame.environment_gain > 0.0) {
        out_gathered[2].a = split_sum_gain(read_sample(normals, 0).xyz, toward_eye(views[0], out_gathered[4].xyz),
                                           clamp(read_sample(roughnesses, 0).x, MIN_ROUGHNESS, 1.0), read_sample(reflectances, 0).rgb);
    }
}
