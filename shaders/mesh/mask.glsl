// The alpha test. A mask is read in its finest level, as if its outline were geometry. A mipmap's mean alpha would fall
// below the cutoff, and foliage would vanish at a distance.

#ifdef MAP_MODULATE
#ifdef TEX_GEN
float finest_alpha(sampler2D map, int row) {
    float sum = 0.0;
    for (int i = 0; i < PROJECTIONS; ++i) sum += textureLod(map, transformed(projections[i], row).uv, 0.0).a * projections[i].weight;
    return sum;
}
#else
float finest_alpha(sampler2D map, vec2 uv, vec2 uv_dx, vec2 uv_dy) { return textureLod(map, uv, 0.0).a; }
#endif
#endif

#ifdef CHOOSES_SAMPLES
float alpha_at_sample(int number) {
    float alpha = alpha_factors().x;
#ifdef MASK_UV
    alpha *= textureLod(MASK_MAP, interpolateAtSample(varyings.MASK_UV, number), 0.0).a;
#else
#ifdef MAP_MODULATE
    alpha *= finest_alpha(SOURCE_MODULATE);
#endif
#endif
#ifdef HAS_COLORS
    alpha *= interpolateAtSample(varyings.color, number).a;
#endif
    return alpha;
}

// Under MSAA each sample is tested, unless a hook has given the whole fragment another alpha.
void test_alpha(float alpha) {
    vec4 alphas = vec4(alpha_at_sample(0), alpha_at_sample(1), alpha_at_sample(2), alpha_at_sample(3));
#ifdef HAS_EFFECTS
    alphas = alpha == map_alpha ? alphas : vec4(alpha);
#endif
    keep_samples(int(dot(step(alpha_factors().y, alphas), vec4(1.0, 2.0, 4.0, 8.0))));
}
#else
void test_alpha(float alpha) {
    if (alpha < alpha_factors().y) discard;
}
#endif
