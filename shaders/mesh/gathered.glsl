// What the scene's own geometry does to the light of the environment. The gather pass has found it at each
// pixel's centre: see screen/gather.frag.

struct Gathered {
    vec3 diffuse_share; // Of the environment's light, what arrives.
    vec3 diffuse_bounce; // Mean nits from other surfaces.
    vec3 specular_share;
    vec3 specular_bounce;
    float specular_gain; // Corrects the split sum.
};

#ifdef GATHERS
layout(binding = GATHERED_UNIT) uniform sampler2DArray gathered_images[5];

// At an edge this sample may lie on another surface than its pixel's centre does, so it takes the values of the
// nearest surface among the pixels around. One that has none, such as a faint blended one, is left unoccluded.
Gathered read_gathered(vec3 normal) {
    float pixel = max(length(dFdx(point.position)), length(dFdy(point.position)));
    ivec3 nearest = ivec3(0);
    float least = 1e30;
    for (int i = 0; i < 9; ++i) {
        ivec3 texel = ivec3(clamp(ivec2(gl_FragCoord.xy) + ivec2(i % 3, i / 3) - 1, ivec2(0), textureSize(gathered_images[4], 0).xy - 1), 0);
        vec4 place = texelFetch(gathered_images[4], texel, 0);
        vec3 offset = place.xyz - point.position;
        float gap = place.w > 0.0 ? length(offset) + 3.0 * abs(dot(offset, normal)) : 1e30;
        if (gap < least) {
            least = gap;
            nearest = texel;
        }
    }
    if (least > 20.0 * pixel) return Gathered(vec3(1.0), vec3(0.0), vec3(1.0), vec3(0.0), 1.0);
    return Gathered(texelFetch(gathered_images[0], nearest, 0).rgb, texelFetch(gathered_images[1], nearest, 0).rgb,
                    texelFetch(gathered_images[2], nearest, 0).rgb, texelFetch(gathered_images[3], nearest, 0).rgb,
                    texelFetch(gathered_images[2], nearest, 0).a);
}
#else
Gathered read_gathered(vec3 normal) { return Gathered(vec3(1.0), vec3(0.0), vec3(1.0), vec3(0.0), 1.0); }
#endif
