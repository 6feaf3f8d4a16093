// Adds up, over some patches of the sky, the light that would reach each pixel's surface, the light that does,
// and the light of the surfaces that stand in its way. Dividing the second sum by the first leaves the exact
// image-based light wherever nothing occludes (Heitz, Hill and McGuire, "Combining Analytic Direct Illumination
// and Stochastic Shadows", 2018).
//
// views[0] is the camera. views[1 + i] looks at the scene from patch i, with its power and solid angle as the
// `background` and the side of a texel as the `exposure`.
#include "screen/samples.glsl"

layout(binding = FIRST_MAP_UNIT) uniform Samples positions;
layout(binding = FIRST_MAP_UNIT + 1) uniform Samples normals;
layout(binding = FIRST_MAP_UNIT + 2) uniform Samples face_normals;
layout(binding = FIRST_MAP_UNIT + 3) uniform Samples roughnesses;
// From each patch: the first surface; and the first that faces away from it, with the light that it sends onward.
layout(binding = FIRST_MAP_UNIT + 4) uniform sampler2DArrayShadow occluders;
layout(binding = FIRST_MAP_UNIT + 5) uniform sampler2DArray back_faces;
layout(binding = FIRST_MAP_UNIT + 6) uniform sampler2DArray bounced_environment;
layout(binding = FIRST_MAP_UNIT + 7) uniform sampler2DArray bounced_rest;

// For diffuse and then for specular light: arriving and unoccluded power, each with its solid angle; then the two
// kinds of bounce.
layout(location = 0) out vec4 out_sums[8];

// A narrower lobe would fall between the patches.
const float LEAST_ALPHA = 0.12;

void main() {
    vec3 position = read_sample(positions, 0).xyz;
    vec3 normal = read_sample(normals, 0).xyz;
    vec3 face_normal = read_sample(face_normals, 0).xyz;
    float alpha = max(square(read_sample(roughnesses, 0).x), LEAST_ALPHA);
    vec3 to_eye = toward_eye(views[0], position - views[0].eye);
    face_normal *= sign(dot(face_normal, normal));

    vec4 sums[8] = vec4[](vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    for (int i = 0; i < PATCHES_PER_PASS; ++i) {
        View sky = views[1 + i];
        float facing = dot(face_normal, sky.back);
        vec3 lifted = (position - sky.eye) + sky.exposure * (1.5 * sqrt(saturate(1.0 - facing * facing)) * face_normal + 0.5 * sky.back);
        vec3 seen = (sky.to_clip * vec4(lifted, 1.0)).xyz;
        vec3 uv = vec3(vec2(0.5, -0.5) * seen.xy + 0.5, i);
        float open = max(abs(seen.x), abs(seen.y)) < 1.0 ? texture(occluders, vec4(uv, max(seen.z, 0.0))) : 1.0;

        ivec3 texel = ivec3(clamp(uv.xy, 0.0, 0.9999) * vec2(textureSize(back_faces, 0).xy), i);
        float hit = texelFetch(back_faces, texel, 0).x > seen.z ? (1.0 - open) * sky.background.a : 0.0;
        vec4 terms[4] = vec4[](sky.background * open, sky.background, texelFetch(bounced_environment, texel, 0) * hit,
                               texelFetch(bounced_rest, texel, 0) * hit);

        float diffuse = facing > 0.0 ? saturate(dot(normal, sky.back)) : 0.0;
        float cosine2 = square(dot(normal, safe_normalize(to_eye + sky.back)));
        float specular = diffuse / (diffuse + 0.5 * alpha) * square(alpha * alpha / mix(1.0, alpha * alpha, cosine2));
        for (int term = 0; term < 4; ++term) {
            sums[term] += terms[term] * diffuse;
            sums[4 + term] += terms[term] * specular;
        }
    }
    out_sums = sums;
}
