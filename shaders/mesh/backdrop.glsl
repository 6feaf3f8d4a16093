// The picture of the opaque scene, in nits.
layout(binding = BACKDROP_UNIT) uniform sampler2DArray backdrop;

// Where it holds nothing, the background shows, and where that is transparent, `beyond`.
vec3 read_backdrop(View view, vec2 uv, float level, vec3 beyond) {
    beyond = mix(beyond, view.background.rgb / max(view.exposure, 1e-20), frame.shows_sky ? 0.0 : view.background.a);
    vec4 behind = textureLod(backdrop, vec3(uv, this_view_index()), level);
    return behind.rgb + (1.0 - behind.a) * beyond;
}
