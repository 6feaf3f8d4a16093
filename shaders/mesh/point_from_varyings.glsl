// The front end for forward drawing: fills the SurfacePoint from the rasteriser's varyings.
#include "mesh/surface_point.glsl"

#define SMOOTH(type, name) type name;
#define FLAT(type, name) flat type name;
in Varyings {
#include "mesh/varyings.inc"
} varyings;
#undef SMOOTH
#undef FLAT

// The sampler finds these same derivatives by itself, and more quickly than textureGrad() takes them.
#define filter_map(map, uv, uv_dx, uv_dy) texture(map, uv)

// Derivatives need uniform control flow, so this comes first in main().
void read_varyings() {
#define SMOOTH(type, name) point.name = varyings.name; point.name##_dx = dFdx(varyings.name); point.name##_dy = dFdy(varyings.name);
#define FLAT(type, name) point.name = varyings.name;
#include "mesh/varyings.inc"
#undef SMOOTH
#undef FLAT
    enter_scene();
    point.to_eye = toward_eye(this_view(), point.position);
    vec3 normal = safe_normalize(cross(safe_normalize(point.position_dx), safe_normalize(point.position_dy)));
    point.face_normal = dot(normal, point.to_eye) < 0.0 ? -normal : normal;
    point.is_front = gl_FrontFacing;
    point.pixel = gl_FragCoord.xy;
}
