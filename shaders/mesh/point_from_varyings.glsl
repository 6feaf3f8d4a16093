// The front end for forward drawing: fills the SurfacePoint from the rasteriser's varyings.
#include "mesh/surface_point.glsl"

#define SMOOTH(type, name) type name;
#define FLAT(type, name) flat type name;
in Varyings {
#include "mesh/varyings.inc"
} varyings;
#undef SMOOTH
#undef FLAT

#define filter_map textureGrad

#ifdef CHOOSES_SAMPLES
// Leaves out all but these of the fragment's samples, which have a bit each.
void keep_samples(int samples) {
    gl_SampleMask[0] &= samples;
    if (gl_SampleMask[0] == 0) discard;
}
#endif

// Derivatives need uniform control flow, so this comes first in main().
void read_varyings() {
#define SMOOTH(type, name) point.name = varyings.name; point.name##_dx = dFdx(varyings.name); point.name##_dy = dFdy(varyings.name);
#define FLAT(type, name) point.name = varyings.name;
#include "mesh/varyings.inc"
#undef SMOOTH
#undef FLAT
#ifdef UV_VARYINGS
#ifndef HOOKS_TAKE_DERIVATIVES
    // Under MSAA a pixel's centre may lie outside the triangle, where an atlas holds another picture.
    // interpolateAtCentroid() may take any one covered sample, which would shift the texture along every inner edge.
    vec2 offset = gl_NumSamples > 1 ? msaa_centroid(uint(gl_SampleMaskIn[0])) - 0.5 : vec2(0.0);
#define SMOOTH(type, name) point.name = interpolateAtOffset(varyings.name, offset);
    UV_VARYINGS
#undef SMOOTH
#endif
#endif
    enter_scene();
    point.to_eye = toward_eye(this_view(), point.position);
    vec3 normal = safe_normalize(cross(safe_normalize(point.position_dx), safe_normalize(point.position_dy)));
    point.face_normal = dot(normal, point.to_eye) < 0.0 ? -normal : normal;
#ifdef HAS_FACES
    point.is_front = gl_FrontFacing;
#else
    point.is_front = true;
#endif
    point.pixel = gl_FragCoord.xy;
#ifdef CHOOSES_SAMPLES
    gl_SampleMask[0] = gl_SampleMaskIn[0];
#endif
}
