// Coordinates that are projected onto the surface. A node's rows hold the density, the sharpness, whether the space
// is the world's, and the radius; and then the axis.

struct Projection {
    vec2 uv;
    mat2 derivatives;
    float weight;
};

#ifdef TEX_GEN_TRIPLANAR
const int PROJECTIONS = 3;
#else
const int PROJECTIONS = 1;
#endif
Projection projections[PROJECTIONS];
Projection generated; // The one with the most weight.

// `dp` holds the two derivatives of the position `p`.
Projection planar(vec3 p, mat2x3 dp, vec3 right, vec3 down, float weight) {
    mat3x2 to_uv = transpose(mat2x3(right, down));
    return Projection(to_uv * p, to_uv * dp, weight);
}

// u goes round the Y axis. The caller gives v, and its gradient.
Projection around(vec3 p, mat2x3 dp, float radius, float v, vec3 v_gradient) {
    float scale = max(round(2.0 * PI * radius), 1.0) / (2.0 * PI);
    vec3 u_gradient = vec3(p.z, 0.0, -p.x) * scale / max(dot(p.xz, p.xz), 1e-20);
    return Projection(vec2(atan(p.x, p.z + 1e-20) * scale, v), transpose(mat2x3(u_gradient, v_gradient)) * dp, 1.0);
}

void project(vec3 normal) {
    vec4 settings = extra_floats(TEX_GEN_ROW);
    mat3 linear = transpose(mat3(NODE_MATRIX(point.node_row)));
    vec3 scale = max(vec3(length(linear[0]), length(linear[1]), length(linear[2])), 1e-20);
#ifdef HAS_NORMALS
    vec3 local_normal = point.local_normal / scale;
#else
    vec3 local_normal = normal * linear / scale;
#endif
    int axis = int(extra_floats(TEX_GEN_ROW + 1).x);
    mat3 upright = axis == 0 ? mat3(0, 1, 0, 0, 0, -1, -1, 0, 0) : axis == 1 ? mat3(1.0) : mat3(1, 0, 0, 0, 0, -1, 0, 1, 0);
    vec3 p = upright * (settings.z > 0.0 ? point.position + this_view().eye + scene_origin() : point.local_position * scale) * settings.x;
    mat2x3 dp = upright * (settings.z > 0.0 ? mat2x3(point.position_dx, point.position_dy)
                                            : mat2x3(point.local_position_dx * scale, point.local_position_dy * scale)) * settings.x;
    vec3 n = upright * (settings.z > 0.0 ? normal : safe_normalize(local_normal));
    float radius = settings.w * settings.x;
#ifdef TEX_GEN_TRIPLANAR
    vec3 weights = pow(max(abs(n) / max(max_component(abs(n)), 1e-20), 1e-6), vec3(settings.y));
    weights /= max(weights.x + weights.y + weights.z, 1e-20);
    vec3 sides = mix(vec3(1.0), vec3(-1.0), lessThan(n, vec3(0.0))); // So that no side shows a mirror image.
    projections[0] = planar(p, dp, vec3(0, 0, -sides.x), vec3(0, -1, 0), weights.x);
    projections[1] = planar(p, dp, vec3(1, 0, 0), vec3(0, 0, sides.y), weights.y);
    projections[2] = planar(p, dp, vec3(sides.z, 0, 0), vec3(0, -1, 0), weights.z);
    generated = weights.x >= max(weights.y, weights.z) ? projections[0] : weights.y >= weights.z ? projections[1] : projections[2];
#else
#ifdef TEX_GEN_PLANAR
    projections[0] = planar(p, dp, vec3(1, 0, 0), vec3(0, 0, 1), 1.0);
#endif
#ifdef TEX_GEN_CYLINDRICAL
    projections[0] = around(p, dp, radius, -p.y, vec3(0, -1, 0));
#endif
#ifdef TEX_GEN_SPHERICAL
    float from_axis = max(length(p.xz), 1e-10);
    vec3 southward = vec3(p.xz * p.y / from_axis, -from_axis).xzy / max(dot(p, p), 1e-20);
    projections[0] = around(p, dp, radius, atan(from_axis, p.y) * radius, southward * radius);
#endif
    generated = projections[0];
#endif
}

// `row` is that of the stage's UV transform, or negative.
Projection transformed(Projection p, int row) {
    if (row < 0) return p;
    mat3x2 matrix = uv_matrix(point.node_row + NODE_ROWS + row);
    return Projection(matrix * vec3(p.uv, 1.0), mat2(matrix) * p.derivatives, p.weight);
}

vec4 read_projection(sampler2D map, Projection p) { return textureGrad(map, p.uv, p.derivatives[0], p.derivatives[1]); }

vec4 read_projected(sampler2D map, int row) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < PROJECTIONS; ++i) sum += read_projection(map, transformed(projections[i], row)) * projections[i].weight;
    return sum;
}

// Each projection tilts the surface's own normal in a frame of its own, so a flat map changes nothing.
vec3 projected_normal(sampler2D map, int row, float scale, vec3 normal) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < PROJECTIONS; ++i) {
        Projection p = transformed(projections[i], row);
        sum += derived_frame(normal, p.derivatives[0], p.derivatives[1]) * decode_normal(read_projection(map, p), scale) * p.weight;
    }
    return safe_normalize(sum);
}
