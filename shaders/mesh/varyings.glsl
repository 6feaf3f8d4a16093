// From mesh.vert to mesh.frag, which define VARYING as `out` and `in`.
VARYING Varyings {
    vec3 position;
    flat int node_row;
    flat int material_row;
#ifdef MULTI_VIEW
    flat int view;
#endif
#ifdef HAS_NORMALS
    vec3 normal;
#endif
#ifdef HAS_TANGENTS
    vec4 tangent;
#endif
#ifdef HAS_COLORS
    vec4 color;
#endif
#ifdef HAS_FIRST_UVS
    vec2 first_uv;
#endif
#ifdef UV_COUNT
    vec2 uvs[UV_COUNT];
#endif
} point;

