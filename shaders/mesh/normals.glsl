// The normals of a surface. They are found for the front of the face, and turned last.

// The triangle's own normal, on the side that is seen.
vec3 facing_normal(vec3 to_eye) {
    vec3 normal = safe_normalize(cross(safe_normalize(dFdx(point.position)), safe_normalize(dFdy(point.position))));
    return dot(normal, to_eye) < 0.0 ? -normal : normal;
}

float side() { return gl_FrontFacing ? 1.0 : -1.0; }

#ifdef FRAME_UV
// Columns: toward the right of the map, toward its top, and the normal.
mat3 tangent_frame(vec3 normal) {
#ifdef HAS_TANGENTS
    vec3 tangent = point.tangent.xyz;
    float handedness = point.tangent.w;
#else
    // Solves d(position) = tangent * du + down * dv from the screen's two derivatives.
    vec2 uv_x = dFdx(FRAME_UV);
    vec2 uv_y = dFdy(FRAME_UV);
    vec3 position_x = dFdx(point.position);
    vec3 position_y = dFdy(point.position);
    float orientation = sign(uv_x.x * uv_y.y - uv_x.y * uv_y.x);
    vec3 tangent = safe_normalize(position_x * uv_y.y - position_y * uv_x.y) * orientation;
    vec3 down = (position_y * uv_x.x - position_x * uv_y.x) * orientation;
    float handedness = -dot(cross(normal, tangent), down);
#endif
    tangent = safe_normalize(tangent - normal * dot(normal, tangent));
    return mat3(tangent, cross(normal, tangent) * (handedness < 0.0 ? -1.0 : 1.0), normal);
}

vec3 decode_normal(vec4 texel, float scale) { return safe_normalize((texel.xyz * 2.0 - 1.0) * vec3(scale, scale, 1.0)); }
#endif

void read_normals(inout Surface s, vec3 to_eye) {
#ifdef HAS_NORMALS
    s.smooth_normal = safe_normalize(point.normal);
#else
    s.smooth_normal = facing_normal(to_eye) * side();
#endif
#ifdef MAP_NORMAL
    s.tangent_normal = decode_normal(MAP_NORMAL, MATERIAL_NORMAL_SCALE);
    s.normal = safe_normalize(tangent_frame(s.smooth_normal) * s.tangent_normal);
#else
    s.tangent_normal = vec3(0.0, 0.0, 1.0);
    s.normal = s.smooth_normal;
#endif
#ifdef LOBE_CLEARCOAT
#ifdef MAP_CLEARCOAT_NORMAL
    s.clearcoat_normal = safe_normalize(tangent_frame(s.smooth_normal) * decode_normal(MAP_CLEARCOAT_NORMAL, CLEARCOAT_NORMAL_SCALE));
#else
    s.clearcoat_normal = s.smooth_normal;
#endif
#endif
#ifdef LOBE_ANISOTROPY
#ifdef MAP_ANISOTROPY
    vec3 brushing = MAP_ANISOTROPY.rgb * vec3(2.0, 2.0, 1.0) - vec3(1.0, 1.0, 0.0);
#else
    vec3 brushing = vec3(1.0, 0.0, 1.0);
#endif
    float turn = radians(ANISOTROPY_ROTATION) + atan(brushing.y, brushing.x + 1e-9);
    vec3 grain = tangent_frame(s.smooth_normal) * vec3(cos(turn), sin(turn), 0.0);
    s.grain = safe_normalize(grain - s.normal * dot(s.normal, grain));
    s.anisotropy = saturate(ANISOTROPY_STRENGTH * brushing.z) * dot(s.grain, s.grain);
#endif
#ifdef DOUBLE_SIDED
#ifdef LOBE_CLEARCOAT
    s.clearcoat_normal *= side();
#endif
    s.smooth_normal *= side();
    s.normal *= side();
#endif
}

