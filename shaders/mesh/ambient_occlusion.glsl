// The share of the environment's light that reaches this point, from screen/occlusion.frag.
layout(binding = AMBIENT_OCCLUSION_UNIT) uniform sampler2DArray occlusions;

// Bilateral upsampling. A surface that no nearby texel lies on, as one behind glass, is taken to be open.
float screen_visibility(View view) {
#ifdef HAS_LENS
    vec2 uv = 0.5 * point.pixel * frame.pixel_size;
    float depth = distance_along_ray(view, point.position);
#else
    vec4 clip_position = view.to_clip * vec4(point.position, 1.0);
    vec2 uv = vec2(0.5, -0.5) * clip_position.xy / clip_position.w + 0.5;
    float depth = -dot(point.position, view.back);
#endif
    vec2 place = uv * vec2(textureSize(occlusions, 0).xy) - 0.5;
    float pixel_width = 0.5 * frame.pixel_size.y * view_height(view, abs(depth));
    float tolerance = 4.0 * pixel_width / max(dot(point.face_normal, point.to_eye), 0.1) + 1e-30;
    vec2 sums = vec2(1e-4);
    for (int i = 0; i < 4; ++i) {
        ivec2 texel = ivec2(floor(place)) + ivec2(i & 1, i >> 1);
        vec2 other = texelFetch(occlusions, ivec3(clamp(texel, ivec2(0), textureSize(occlusions, 0).xy - 1), this_view_index()), 0).xy;
        vec2 shares = 1.02 - abs(place - vec2(texel));
        sums += vec2(other.x, 1.0) * shares.x * shares.y * (1.0 - smoothstep(tolerance, 4.0 * tolerance, abs(other.y - depth)));
    }
    return sums.x / sums.y;
}

// The occluders are taken to be like this surface, so some of the light that they take comes back from them. The
// albedo is capped, since a white corner would otherwise give it all back.
float ambient_occlusion(Brdf b, View view) {
    float visibility = screen_visibility(view);
    return visibility / (1.0 - min(average(b.diffuse + b.specular), 0.75) * (1.0 - visibility));
}
