#ifdef MULTI_VIEW
#extension GL_ARB_shader_viewport_layer_array : require
#endif
#define VARYING out
#include "common/frame.glsl"
#include "mesh/varyings.glsl"
#include "mesh/vertex.glsl"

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

vec2 transform_uv(vec2 uv, int row) {
    return vec3(uv, 1.0) * mat2x3(row_floats(row).xyz, row_floats(row + 1).xyz);
}

void main() {
#ifdef MULTI_VIEW
    View view = views[in_instance.y];
    point.view = in_instance.y;
    gl_Layer = in_instance.y;
#else
    View view = views[0];
#endif
    ivec4 links = row_ints(in_instance.x + NODE_LINKS);
    int extra_row = links.y;
    Vertex v = vertex(in_instance.x, extra_row, view.eye);

    gl_Position = view.to_clip * vec4(v.position, 1.0);
    point.position = v.position;
    point.node_row = in_instance.x;
    point.material_row = links.x;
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
#ifdef UV_COUNT
    point.uvs = vec2[](UV_VALUES);
#endif
}
