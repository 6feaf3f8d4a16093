// Shades the hits of paths on one draw group.
#include "trace/path_hit.glsl"
#include "trace/media.glsl"

// A camera ray ends when this little of it is left.
const float LEAST_LAYER = 1e-5;

#ifdef TRANSPARENCY_ADDITIVE
const float COVERS = 0.0;
#else
const float COVERS = 1.0;
#endif

#ifdef UNLIT
// An unlit surface has a display colour, also in mirrors and through glass. It lights other surfaces as if
// that colour were an emission in nits.
void shade_unlit(Surface s, Hit hit) {
    vec4 color = is_clipped ? vec4(0.0) : finished(s, s.base_color.rgb);
    float left = 1.0 - color.a * COVERS;
    if (is_layered()) {
        result.unlit += vec4(color.rgb, COVERS) * color.a * layers_left;
        layers_left *= left;
        pass_through(hit);
        if (layers_left <= LEAST_LAYER) return_to_first_hit();
        return;
    }
    ray.throughput *= exp(-current_absorption() * (hit.t - ray.t_min));
    float gain = has(ray.flags, PATH_IS_DIFFUSE) ? 1.0 : 1.0 / max(views[0].exposure, 1e-20);
    result.radiance.rgb += ray.throughput * color.rgb * color.a * gain;
    if (has(ray.flags, PATH_IS_GUIDE)) result.albedo.rgb += ray.throughput * min(color.rgb, 1.0) * color.a;
    ray.throughput *= left;
    pass_through(hit);
    if (max_component(ray.throughput) <= LEAST_LAYER) end_path();
}
#else
#ifdef HAS_EMITTERS
#include "trace/emitters.glsl"
#endif
#include "trace/direct_light.glsl"
#ifdef CATCHES_SHADOW
#include "trace/catcher.glsl"
#else
#include "trace/lit_hit.glsl"
#endif
#endif

// Stores only the members that may have changed, since on llvmpipe one store costs as much as a hundred
// additions.
void store_path(bool was_guide) {
    rays[path] = ray;
#ifdef CATCHES_SHADOW
    results[path] = result;
#else
    results[path].radiance.rgb = result.radiance.rgb;
    if (!was_guide) return;
    results[path].albedo = result.albedo;
#ifdef UNLIT
    results[path].unlit = result.unlit;
#else
    results[path].direct = result.direct;
    results[path].normal.xyz = result.normal.xyz;
    results[path].first_hit.xyz = result.first_hit.xyz;
#endif
#endif
}

void main() {
    if (!has_item()) return;
    begin_path();
    Hit hit = load_hit(path);
    float width = begin_path_hit(hit);
    Surface s = hit_surface();
    bool was_guide = has(ray.flags, PATH_IS_GUIDE);
#ifdef UNLIT
    shade_unlit(s, hit);
#else
#ifdef CATCHES_SHADOW
    catch_shadow(s, hit);
#else
    shade_lit(s, hit, width);
#endif
#endif
    store_path(was_guide);
}
