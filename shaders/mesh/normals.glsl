// The normals of a surface. They are found for the front of the face, and turned last.

#ifdef HAS_FRAMES
// Columns: toward the right of a map, toward its top, and the normal.
mat3 frame_from(vec3 normal, vec3 tangent, float handedness) {
    tangent = safe_normalize(tangent - normal * dot(normal, tangent));
    return mat3(tangent, cross(normal, tangent) * (handedness < 0.0 ? -1.0 : 1.0), normal);
}

// Solves d(position) = tangent * du + down * dv from the point's two derivatives.
mat3 derived_frame(vec3 normal, vec2 uv_x, vec2 uv_y) {
    float orientation = sign(uv_x.x * uv_y.y - uv_x.y * uv_y.x);
    vec3 tangent = safe_normalize(point.position_dx * uv_y.y - point.position_dy * uv_x.y) * orientation;
    vec3 down = (point.position_dy * uv_x.x - point.position_dx * uv_y.x) * orientation;
    return frame_from(normal, tangent, -dot(cross(normal, tangent), down));
}

vec3 decode_normal(vec4 texel, float scale) { return safe_normalize((texel.xyz * 2.0 - 1.0) * vec3(scale, scale, 1.0)); }
#endif

#ifdef TEX_GEN
#include "mesh/tex_gen.glsl"
#define read_map read_projected
#define read_normal_map(source, tangents, scale, normal) projected_normal(source, scale, normal)
#else
#define read_normal_map(source, tangents, scale, normal) safe_normalize(tangent_frame(normal, tangents) * decode_normal(read_map(source), scale))
vec4 read_map(sampler2D map, vec2 uv, vec2 uv_dx, vec2 uv_dy) { return filter_map(map, uv, uv_dx, uv_dy); }
#endif

#ifdef HAS_FRAMES
// The frame of a map that is read through `uv_transform`, at coordinates with these derivatives. The generator defines
// FRAME_X as the last three arguments.
mat3 tangent_frame(vec3 normal, vec2 uv_x, vec2 uv_y, mat2 uv_transform) {
#ifdef HAS_TANGENTS
    // The map's right is the first column of the inverse transform, in the mesh's own UVs, whose v runs down.
    mat3 own = frame_from(normal, point.tangent.xyz, point.tangent.w);
    float orientation = determinant(uv_transform) < 0.0 ? -1.0 : 1.0;
    vec3 right = safe_normalize(own[0] * uv_transform[1].y + own[1] * uv_transform[0].y) * orientation;
    return mat3(right, cross(normal, right) * (point.tangent.w < 0.0 ? -orientation : orientation), normal);
#else
    return derived_frame(normal, uv_x, uv_y);
#endif
}
#endif

vec3 front_normal() {
#ifdef HAS_NORMALS
    return safe_normalize(point.normal);
#else
    return point.face_normal * side();
#endif
}

void read_normals(inout Surface s) {
#ifdef MAP_NORMAL
    s.tangent_normal = decode_normal(MAP_NORMAL, MATERIAL_NORMAL_SCALE);
    s.normal = read_normal_map(SOURCE_NORMAL, FRAME_NORMAL, MATERIAL_NORMAL_SCALE, s.smooth_normal);
#else
    s.tangent_normal = vec3(0.0, 0.0, 1.0);
    s.normal = s.smooth_normal;
#endif
#ifdef LOBE_CLEARCOAT
#ifdef MAP_CLEARCOAT_NORMAL
    s.clearcoat_normal = read_normal_map(SOURCE_CLEARCOAT_NORMAL, FRAME_CLEARCOAT_NORMAL, CLEARCOAT_NORMAL_SCALE, s.smooth_normal);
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
    vec3 grain = tangent_frame(s.smooth_normal, FRAME_ANISOTROPY) * vec3(cos(turn), sin(turn), 0.0);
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

