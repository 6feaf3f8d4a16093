// The output of a vertex or a tessellation evaluation shader.
#define SMOOTH(type, name) type name;
#define FLAT(type, name) flat type name;
#ifdef CAPTURES
#include "mesh/capture.glsl"
#else
out Varyings {
#include "mesh/varyings.inc"
} point;
#endif

#include "mesh/point.glsl"
