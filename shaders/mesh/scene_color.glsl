// The picture of what lies behind this layer.
layout(binding = SCENE_COLOR_UNIT) uniform sampler2DArray scene_colors;

// The scene colour in nits, with its coverage in alpha. Where nothing was drawn the background shows, and
// where that is transparent, `beyond`.
vec4 read_scene_color(View view, vec2 uv, float level, vec3 beyond) {
    beyond = mix(beyond, view.background.rgb / max(view.exposure, 1e-20), frame.shows_sky ? 0.0 : view.background.a);
    vec4 behind = textureLod(scene_colors, vec3(uv, this_view_index()), level);
    return vec4(behind.rgb / (frame.pre_exposed ? max(view.exposure, 1e-20) : 1.0) + (1.0 - behind.a) * beyond, behind.a);
}
