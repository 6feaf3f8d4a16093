// Stages 2 and 3, clip and surface: what the material is at one point.
//
// The generator defines MATERIAL_X for each factor, and for each map MAP_X, a texel, and SOURCE_X, its
// sampler and where to read it. A lobe's maps are also SAMPLE_X, which is white if the map is absent.
#include "common/math.glsl"
#include "common/rows.glsl"

#ifdef MAP_COUNT
layout(binding = FIRST_MAP_UNIT) uniform sampler2D maps[MAP_COUNT];
#endif

#ifdef HAS_EFFECTS
#include "mesh/hooks.glsl"

// The surface's, before the hooks.
float map_occlusion;
float map_alpha;
#endif

// Roberts's R2 sequence ("The Unreasonable Effectiveness of Quasirandom Sequences", 2018).
float dither_threshold() { return fract(dot(point.pixel, vec2(0.7548776662, 0.5698402910))); }

vec4 material_row(int offset) { return row_floats(point.material_row + offset); }

// The base colour's alpha and its cutoff. Under an override that keeps the shape, they are those of the surface's own material.
vec2 alpha_factors() {
#ifdef SHAPE_ROW
    int paint_row = point.material_row;
    point.material_row = row_ints(point.node_row + NODE_ROWS + SHAPE_ROW).x;
#endif
    vec2 factors = vec2(MATERIAL_BASE_COLOR.a, MATERIAL_ALPHA_CUTOFF);
#ifdef SHAPE_ROW
    point.material_row = paint_row;
#endif
    return factors;
}

#include "mesh/surface_struct.glsl"
#include "mesh/normals.glsl"
#include "mesh/lobes.glsl"
#ifdef ALPHA_MASK
#include "mesh/mask.glsl"
#endif
#ifdef STROKE_ROW
#include "mesh/stroke.glsl"
#endif
#ifdef HAS_EFFECTS
#include "mesh/surface_hooks.glsl"
#endif

vec4 base_color() {
    vec4 color = vec4(MATERIAL_BASE_COLOR.rgb, alpha_factors().x);
#ifdef MAP_MODULATE
#ifdef ALPHA_MASK
    vec4 texel = vec4(MAP_MODULATE.rgb, finest_alpha(SOURCE_MODULATE));
#else
    vec4 texel = MAP_MODULATE;
#endif
#ifdef READS_ONLY_MAP_ALPHA
    texel.rgb = vec3(1.0);
#endif
    color *= texel;
#endif
#ifdef HAS_COLORS
    color *= max(point.color, 0.0); // At an edge, a pixel's centre may lie outside the triangle.
#endif
    return color;
}

#ifdef LOBE_SPECULAR_GLOSSINESS
// KHR_materials_pbrSpecularGlossiness. The base colour is the diffuse one.
void read_reflectance(inout Surface s) {
    vec4 value = vec4(SPECULAR_GLOSSINESS_SPECULAR, SPECULAR_GLOSSINESS_GLOSSINESS);
#ifdef MAP_SPECULAR_GLOSSINESS
    value *= MAP_SPECULAR_GLOSSINESS;
#endif
    s.metallic = 0.0;
    s.roughness = 1.0 - value.a;
    s.f0 = min(value.rgb, 1.0);
    s.f90 = 1.0;
}
#else
// glTF's core, with KHR_materials_ior and KHR_materials_specular.
void read_reflectance(inout Surface s) {
    s.metallic = MATERIAL_METALLIC;
    s.roughness = MATERIAL_ROUGHNESS;
#ifdef MAP_METALLIC_ROUGHNESS
    vec4 texel = MAP_METALLIC_ROUGHNESS;
    s.metallic *= texel.b;
    s.roughness *= texel.g;
#endif
    vec3 tint = MATERIAL_SPECULAR_COLOR;
#ifdef MAP_SPECULAR_COLOR
    tint *= MAP_SPECULAR_COLOR.rgb;
#endif
    s.f90 = MATERIAL_SPECULAR_FACTOR;
#ifdef MAP_SPECULAR
    s.f90 *= MAP_SPECULAR.a;
#endif
    s.f0 = min(square((MATERIAL_IOR - 1.0) / (MATERIAL_IOR + 1.0)) * tint, 1.0) * s.f90;
}
#endif

Surface surface() {
    Surface s;
    s.smooth_normal = front_normal();
#ifdef TEX_GEN
    project(s.smooth_normal);
#endif
    s.base_color = base_color();
    read_reflectance(s);
    s.emission = MATERIAL_EMISSIVE * MATERIAL_EMISSIVE_STRENGTH;
#ifdef MAP_EMISSION
    s.emission *= MAP_EMISSION.rgb;
#endif
    s.occlusion = 1.0;
#ifdef MAP_OCCLUSION
    s.occlusion = mix(1.0, MAP_OCCLUSION.r, MATERIAL_OCCLUSION_STRENGTH);
#endif
    read_lobes(s);
    read_normals(s);
#ifdef HAS_EFFECTS
    map_occlusion = s.occlusion;
    map_alpha = s.base_color.a;
    begin_hooks();
    READ_POINT(s)
    s.to_eye = point.to_eye;
#ifdef TEX_GEN
    s.uv = generated.uv;
#endif
#ifndef STROKE_EDGE
    surface_hooks(s);
#endif
#endif
    return s;
}

// Applies the alpha mode, and then the node's colour scale. It comes after every texture read, since a
// discarded fragment no longer gives its neighbours derivatives.
void clip(inout Surface s) {
#ifdef STROKE_ROW
    clip_to_stroke();
#endif
#ifdef HAS_EFFECTS
    clip_hooks(s);
#endif
#ifdef HIDES_BACK_OF_VOLUME
    // KHR_materials_volume: doubleSided has no effect on a volume's boundary.
    if (!point.is_front && VOLUME_THICKNESS > 0.0) discard;
#endif
#ifdef ALPHA_MASK
    test_alpha(s.base_color.a);
#endif
#ifndef ALPHA_BLEND
    s.base_color.a = 1.0;
#endif
    s.base_color *= NODE_COLOR_SCALE(point.node_row);
    s.base_color.a = saturate(s.base_color.a);
#ifdef SOLID_OR_ABSENT
#ifdef TRANSPARENT
    if (s.base_color.a < frame.label_alpha) discard;
#endif
#ifdef CATCHES_SHADOW
    discard;
#endif
#else
#ifdef TRANSPARENCY_DITHER
    if (s.base_color.a <= dither_threshold()) discard;
#endif
#endif
#ifndef BLENDED
    s.base_color.a = 1.0;
#endif
}

// The start of stage 5, finish: the colour and alpha, after the finish hooks.
vec4 finished(Surface s, vec3 rgb) {
    vec4 color = vec4(rgb, s.base_color.a);
#ifdef RUNS_FINISH_HOOKS
    finish_hooks(s, color);
#ifdef BLENDED
    color.a = saturate(color.a);
#else
    color.a = 1.0;
#endif
#endif
    return color;
}
