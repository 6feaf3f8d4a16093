#ifdef MULTI_VIEW
#extension GL_ARB_shader_viewport_layer_array : require
#endif
#include "mesh/varyings.glsl"
#define ATTRIBUTE(number) layout(location = number) in
#include "mesh/vertex.glsl"
#ifndef TESSELLATED
#include "mesh/place.glsl"
#endif

layout(location = 0) in ivec2 in_instance; // The node's row, and the view.

void main() {
    point.node_row = in_instance.x;
#ifdef MULTI_VIEW
    point.view = in_instance.y;
#endif
    enter_scene();
    point.material_row = NODE_MATERIAL_ROW(in_instance.x);
    write_vertex(this_view().eye);
#ifndef TESSELLATED
    place();
#endif
}
