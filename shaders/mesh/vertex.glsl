// Stage 1, vertex: from the mesh's arrays to a vertex in the world.
#include "common/math.glsl"
#include "common/rows.glsl"

// The includer defines ATTRIBUTE(location), as the qualifiers of an input or as nothing.
ATTRIBUTE(1) vec3 in_position;
#ifdef HAS_NORMALS
ATTRIBUTE(2) vec3 in_normal;
#endif
#ifdef HAS_TANGENTS
ATTRIBUTE(3) vec4 in_tangent;
#endif
#ifdef HAS_COLORS
ATTRIBUTE(4) vec4 in_color;
#endif
#ifdef UV_SET_COUNT
ATTRIBUTE(5) vec2 in_uvs[UV_SET_COUNT];
#endif
#ifdef HAS_FIRST_UVS
ATTRIBUTE(15) vec2 in_first_uv;
#endif

struct Vertex {
    vec3 position;
    vec3 normal;
    vec4 tangent;
};

#ifdef DEFORMED
#include "mesh/deform.glsl"
#endif

Vertex to_world(Vertex v, mat3x4 world, vec3 eye) {
    mat3 linear = mat3(world);
    vec3 origin = vec3(world[0].w, world[1].w, world[2].w) - eye;
    // The cofactors are the inverse transpose times the determinant, and exist for a flattened mesh too.
    mat3 cofactors = mat3(cross(linear[1], linear[2]), cross(linear[2], linear[0]), cross(linear[0], linear[1]));
    float handedness = dot(linear[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    return Vertex(v.position * linear + origin, safe_normalize(v.normal * cofactors) * handedness,
                  vec4(safe_normalize(v.tangent.xyz * linear), v.tangent.w * handedness));
}

Vertex rest_vertex() {
    Vertex v = Vertex(in_position, vec3(0.0), vec4(0.0));
#ifdef HAS_NORMALS
    v.normal = in_normal;
#endif
#ifdef HAS_TANGENTS
    v.tangent = in_tangent;
#endif
    return v;
}

Vertex vertex(int node_row, vec3 eye) {
    Vertex v = rest_vertex();
#ifdef MORPH_STRIDE
    v = morph(v, node_row + NODE_ROWS + POSE_ROW);
#endif
#ifdef JOINT_SETS
    return to_world(v, skin_matrix(node_row + NODE_ROWS + POSE_ROW), eye);
#else
    return to_world(v, NODE_MATRIX(node_row), eye);
#endif
}

vec2 transform_uv(vec2 uv, int extra_row) { return uv_matrix(point.node_row + NODE_ROWS + extra_row) * vec3(uv, 1.0); }

// Fills the point's smooth members from the attributes, with its position relative to `origin`.
void write_vertex(vec3 origin) {
    Vertex v = vertex(point.node_row, origin);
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
}
