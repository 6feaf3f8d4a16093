// Makes each new vertex of a tessellated triangle.
#ifdef MULTI_VIEW
#extension GL_ARB_shader_viewport_layer_array : require
#endif
#include "mesh/varyings.glsl"
#include "mesh/place.glsl"

layout(triangles, equal_spacing, ccw) in;

// A mesh may be drawn in several parts, each of which counts its triangles from 0.
layout(location = FIRST_TRIANGLE_UNIFORM) uniform int first_triangle;

in Varyings {
#include "mesh/varyings.inc"
} corners[];

// With `precise`, both triangles at an edge get the very same point.
#undef SMOOTH
#undef FLAT
#define SMOOTH(type, name) { precise type blend = corners[0].name * gl_TessCoord.x + corners[1].name * gl_TessCoord.y + corners[2].name * gl_TessCoord.z; point.name = blend; }
#define FLAT(type, name) point.name = corners[0].name;

void main() {
#include "mesh/varyings.inc"
    enter_scene();
    point.triangle = first_triangle + gl_PrimitiveID;
    place();
}
