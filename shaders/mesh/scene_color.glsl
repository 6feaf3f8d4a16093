// The picture of the opaque scene, in nits.
layout(binding = SCENE_COLOR_UNIT) uniform sampler2DArray scene_colors;

// Where it holds nothing, the background shows, and where that is transparent, `beyond`.
vec3 read_scene_color(View view, vec2 uv, float level, vec3 beyond) {
    beyond = mix(beyond, view.background.rgb / max(view.exposure, 1e-20), frame.shows_sky ? 0.0 : view.background.a);
    vec4 behind = textureLod(scene_colors, vec3(uv, this_view_index()), level);
    return behind.rgb + (1.0 - behind.a) * beyond;
}
