#ifdef MULTI_VIEW
#extension GL_ARB_shader_viewport_layer_array : require
#endif
#include "mesh/varyings.glsl"
#include "mesh/vertex.glsl"
#ifndef TESSELLATED
#include "mesh/place.glsl"
#endif

layout(location = 0) in ivec2 in_instance; // The node's row, and the view.
#ifdef HAS_COLORS
layout(location = 4) in vec4 in_color;
#endif
#ifdef HAS_FIRST_UVS
layout(location = 15) in vec2 in_first_uv;
#endif
#ifdef UV_SET_COUNT
layout(location = 5) in vec2 in_uvs[UV_SET_COUNT];
#endif

vec2 transform_uv(vec2 uv, int extra_row) { return uv_matrix(point.node_row + NODE_ROWS + extra_row) * vec3(uv, 1.0); }

void main() {
    point.node_row = in_instance.x;
    point.material_row = NODE_MATERIAL_ROW(in_instance.x);
#ifdef MULTI_VIEW
    point.view = in_instance.y;
#endif
    Vertex v = vertex(in_instance.x, this_view().eye);
    point.position = v.position;
#ifdef HAS_LOCAL_POSITION
    point.local_position = in_position;
    point.local_normal = rest_vertex().normal;
#endif
#ifdef HAS_NORMALS
    point.normal = v.normal;
#endif
#ifdef HAS_TANGENTS
    point.tangent = v.tangent;
#endif
#ifdef HAS_COLORS
    point.color = in_color;
#endif
#ifdef HAS_FIRST_UVS
    point.first_uv = in_first_uv;
#endif
#ifdef UV_VARYINGS
    WRITE_UVS
#endif
#ifndef TESSELLATED
    place();
#endif
}
