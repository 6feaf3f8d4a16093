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
vec2 generated_uv; // Of the one with the most weight.

Projection planar(vec3 p, vec3 right, vec3 down, float weight) {
    mat3x2 to_uv = transpose(mat2x3(right, down));
    return Projection(to_uv * p, mat2(to_uv * dFdx(p), to_uv * dFdy(p)), weight);
}

// The angle's derivative is found from the position's, since the angle itself jumps at the back.
Projection around(vec3 p, float radius, float v) {
    float scale = max(round(2.0 * PI * radius), 1.0) / (2.0 * PI);
    vec3 gradient = vec3(p.z, 0.0, -p.x) * scale / max(dot(p.xz, p.xz), 1e-20);
    return Projection(vec2(atan(p.x, p.z + 1e-20) * scale, v), mat2(dot(gradient, dFdx(p)), dFdx(v), dot(gradient, dFdy(p)), dFdy(v)), 1.0);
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
    vec3 p = upright * (settings.z > 0.0 ? point.position + this_view().eye : point.local_position * scale) * settings.x;
    vec3 n = upright * (settings.z > 0.0 ? normal : safe_normalize(local_normal));
    float radius = settings.w * settings.x;
#ifdef TEX_GEN_TRIPLANAR
    vec3 weights = pow(max(abs(n) / max(max_component(abs(n)), 1e-20), 1e-6), vec3(settings.y));
    weights /= max(weights.x + weights.y + weights.z, 1e-20);
    vec3 sides = mix(vec3(1.0), vec3(-1.0), lessThan(n, vec3(0.0))); // So that no side shows a mirror image.
    projections[0] = planar(p, vec3(0, 0, -sides.x), vec3(0, -1, 0), weights.x);
    projections[1] = planar(p, vec3(1, 0, 0), vec3(0, 0, sides.y), weights.y);
    projections[2] = planar(p, vec3(sides.z, 0, 0), vec3(0, -1, 0), weights.z);
    generated_uv = weights.x >= max(weights.y, weights.z) ? projections[0].uv : weights.y >= weights.z ? projections[1].uv : projections[2].uv;
#else
#ifdef TEX_GEN_PLANAR
    projections[0] = planar(p, vec3(1, 0, 0), vec3(0, 0, 1), 1.0);
#endif
#ifdef TEX_GEN_CYLINDRICAL
    projections[0] = around(p, radius, -p.y);
#endif
#ifdef TEX_GEN_SPHERICAL
    projections[0] = around(p, radius, atan(length(p.xz), p.y + 1e-20) * radius);
#endif
    generated_uv = projections[0].uv;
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
