// The output of a vertex or a tessellation evaluation shader.
#define SMOOTH(type, name) type name;
#define FLAT(type, name) flat type name;
out Varyings {
#include "mesh/varyings.inc"
} point;

#include "mesh/point.glsl"
