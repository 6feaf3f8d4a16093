// What passes from stage to stage. The includer defines SMOOTH and FLAT, to declare, copy or blend each member.
SMOOTH(vec3, position)
FLAT(int, node_row)
FLAT(int, material_row)
#ifdef MULTI_VIEW
FLAT(int, view)
#endif
#ifdef TESSELLATED
FLAT(int, triangle)
#endif
#ifdef HAS_NORMALS
SMOOTH(vec3, normal)
#endif
#ifdef HAS_TANGENTS
SMOOTH(vec4, tangent)
#endif
#ifdef HAS_COLORS
SMOOTH(vec4, color)
#endif
#ifdef HAS_FIRST_UVS
SMOOTH(vec2, first_uv)
#endif
#ifdef HAS_LOCAL_POSITION
SMOOTH(vec3, local_position)
SMOOTH(vec3, local_normal)
#endif
#ifdef UV_VARYINGS
UV_VARYINGS
#endif
