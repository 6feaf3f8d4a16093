// Stage 5, finish: writes a colour to the targets.
//
// A frame that neither blends nor asks for radiance has one 8-bit target, and each fragment tone maps
// itself. Any other has two linear targets, so that unlit colours stay out of the tone mapping. A uniform
// chooses, since one surface turning transparent must not recompile the rest.
#include "common/display.glsl"
#include "common/frame.glsl"
#include "common/srgb.glsl"

#ifdef DEFERRED
vec4 out_lit;
vec4 out_unlit;
#else
layout(location = 0) out vec4 out_lit;   // Linear and premultiplied, or the display's colour.
layout(location = 1) out vec4 out_unlit; // Display colours, premultiplied.
#endif

// The alpha for the target that a surface does not belong to. A blended one hides as much of that target
// as of its own; the blend functions keep it from being counted there.
float other_alpha(float alpha) {
#ifdef BLENDED
    return alpha;
#else
    return 0.0;
#endif
}

// The clamp keeps the hue.
vec3 pre_expose(vec3 radiance, float exposure) {
    vec3 exposed = radiance * exposure;
    return exposed * (MAX_PRE_EXPOSED / max(max_component(exposed), MAX_PRE_EXPOSED));
}

void finish_lit(vec3 radiance, float alpha, float exposure) {
    vec3 linear = frame.pre_exposed ? pre_expose(radiance * alpha, exposure) : radiance * alpha;
    out_lit = vec4(frame.writes_display ? encode_srgb(to_display(radiance * exposure)) : linear, alpha);
    out_unlit = vec4(0.0, 0.0, 0.0, other_alpha(alpha));
}

void finish_unlit(vec3 color, float alpha) {
    out_lit = frame.writes_display ? vec4(encode_srgb(color), 1.0) : vec4(0.0, 0.0, 0.0, other_alpha(alpha));
    out_unlit = vec4(color * alpha, alpha);
}

