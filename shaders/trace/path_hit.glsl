// The start of a shader for the hits of paths.
#include "trace/path.glsl"
#include "trace/hit_surface.glsl"

// Fills the point, and returns the width of the ray's cone there.
float begin_path_hit(Hit hit) {
    vec2 cone = unpack_cone(ray.cone);
    float width = cone.x + cone.y * hit.t;
    // Out of focus, wider filters take the noise out of textures.
    float defocus = bounce() == 0 ? 0.5 * trace.aperture * abs(hit.t * dot(ray.direction, views[0].back) / trace.focus_distance + 1.0) : 0.0;
    read_hit(hit, ray.direction, max(width, defocus));
    point.pixel = vec2(path_pixel) + 0.5;
    return width;
}
