// The start of a shader for the hits of paths.
#include "trace/path.glsl"
#include "trace/hit_surface.glsl"

// A hit on a triangle's very edge may be rounded to the far side of the wall that meets it there, and light would leak.
vec2 inside_edges(vec2 barycentrics) {
    vec3 weights = max(vec3(barycentrics, 1.0 - barycentrics.x - barycentrics.y), 4e-6);
    return weights.xy / (weights.x + weights.y + weights.z);
}

// Fills the point, and returns the width of the ray's cone there.
float begin_path_hit(Hit hit) {
    vec2 cone = unpack_cone(ray.cone);
    float width = cone.x + cone.y * hit.t;
    // Out of focus, wider filters take the noise out of textures.
    float defocus = bounce() == 0 ? 0.5 * trace.aperture * abs(hit.t * dot(ray.direction, views[0].back) / trace.focus_distance + 1.0) : 0.0;
    float filter_width = max(width, defocus);
#ifdef HAS_EMITTERS
#ifdef MAP_EMISSION
    // A light sample has brought a patch's mean, and a wider filter would smear the emission that is to cancel it.
    if (has(ray.flags, PATH_IS_DIFFUSE)) filter_width = 0.0;
#endif
#endif
    hit.barycentrics = inside_edges(hit.barycentrics);
    read_hit(hit, ray.direction, filter_width);
    point.pixel = vec2(path_pixel) + 0.5;
    return width;
}
