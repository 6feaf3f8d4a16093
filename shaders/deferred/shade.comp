// Shades the fragments of one draw group: their colour, their AOVs, or both.
#include "trace/queue.glsl"
#include "trace/hit_surface.glsl"
#ifdef WRITES_COLOR
#include "mesh/color.glsl"
#include "deferred/store.glsl"
#endif
#ifdef OUTPUT_DECLARATIONS
#include "mesh/aovs.glsl"
#endif

#ifdef WRITES_COLOR
float smooth_normal_variance() {
#ifdef HAS_NORMALS
    vec3 normal = safe_normalize(point.normal);
    mat2x3 change = mat2x3(point.normal_dx, point.normal_dy) * inversesqrt(max(dot(point.normal, point.normal), 1e-12));
    change -= outerProduct(normal, normal * change);
    return normal_variance(change[0], change[1]);
#else
    return 0.0;
#endif
}
#endif

void main() {
    Fragment fragment = load_fragment(this_place());
    if (!has_fragment() || !is_in_bin(fragment)) return;
    read_fragment(fragment);
    Surface s = hit_surface();
#ifdef MAY_CLIP
    if (is_clipped) {
        fragment_rows[this_place()].z = uint(CLIPPED);
        return;
    }
#endif
#ifdef OUTPUT_DECLARATIONS
    write_aovs(s, geometry.triangle);
    STORE_OUTPUTS(fragment.texel)
#endif
#ifdef WRITES_COLOR
    write_color(s, smooth_normal_variance());
#ifdef UNLIT
    vec4 color = frame.writes_display ? out_lit : out_unlit;
#else
    vec4 color = out_lit;
#endif
#ifdef TRANSPARENCY_ADDITIVE
    color.a = 0.0;
#endif
    store_color(fragment, color);
#ifdef COMPOSITES
    if (color.a < 1.0) fragment_rows[this_place()].z = uint(CLIPPED);
#endif
#endif
}
