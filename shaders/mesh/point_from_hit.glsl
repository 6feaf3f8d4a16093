// The front end for rays: fills the SurfacePoint from a hit, by blending its triangle's three corners.
#include "mesh/surface_point.glsl"
#include "trace/records.glsl"

layout(binding = HIT_INSTANCES_UNIT) uniform usamplerBuffer hit_instances;
ivec4 instance_ints(int row) { return ivec4(texelFetch(hit_instances, row)); }

// Many rays share a pixel, so each filters a smaller area than a fragment does.
#define filter_map(map, uv, uv_dx, uv_dy) textureGrad(map, uv, 0.4 * (uv_dx), 0.4 * (uv_dy))

// What a ray needs of a hit, besides the point.
struct HitGeometry {
    int record;       // The row of its HitInstanceRecord.
    uint flags;
    int triangle;     // As the mesh numbers it.
    vec3 position;    // Relative to the anchor.
    float error;      // How far rounding may have moved that from the triangle's plane.
    float area;
    vec3 to_smooth;   // From the position up to the smooth surface that the normals describe.
} geometry;

#define SMOOTH(type, name) type name;
#define FLAT(type, name)
struct Corner {
#include "mesh/varyings.inc"
} corners[3];
#undef SMOOTH

#ifdef POSED
layout(binding = VERTICES_UNIT) uniform usamplerBuffer captured;

// Returns the size of the numbers from which the position came, along each axis.
vec3 read_corner(int number, out Corner corner) {
    int row = (HIT_INSTANCE_POSITIONS(geometry.record) + number) * CAPTURED_ROWS;
#ifdef TESSELLATED
    geometry.triangle = int(load_floats(captured, row).w);
#endif
#define SMOOTH(type, name) corner.name = type(load_floats(captured, row++));
#include "mesh/varyings.inc"
#undef SMOOTH
    return abs(corner.position);
}
#else
#define ATTRIBUTE(number)
#include "mesh/vertex.glsl"

layout(binding = VERTICES_UNIT) uniform usamplerBuffer words;
layout(std430, binding = INDICES_BUFFER) readonly buffer Indices { int indices[]; };

float word_at(int place) { return load_floats(words, place).x; }
vec2 read_vec2(int first, int index) { return vec2(word_at(first + 2 * index), word_at(first + 2 * index + 1)); }
vec3 read_vec3(int first, int index) { return vec3(read_vec2(first + index, index), word_at(first + 3 * index + 2)); }
vec4 read_vec4(int first, int index) { return vec4(read_vec2(first, 2 * index), read_vec2(first, 2 * index + 1)); }
vec2 read_uv(int set, int index) {
    return read_vec2(HIT_INSTANCE_UVS(geometry.record) + set * HIT_INSTANCE_UV_SET_STRIDE(geometry.record), index);
}

void read_attributes(int index) {
    in_position = read_vec3(HIT_INSTANCE_POSITIONS(geometry.record), index);
#ifdef HAS_NORMALS
    in_normal = read_vec3(HIT_INSTANCE_NORMALS(geometry.record), index);
#endif
#ifdef HAS_TANGENTS
    in_tangent = read_vec4(HIT_INSTANCE_TANGENTS(geometry.record), index);
#endif
#ifdef HAS_COLORS
    in_color = read_vec4(HIT_INSTANCE_COLORS(geometry.record), index);
#endif
#ifdef HAS_FIRST_UVS
    in_first_uv = read_uv(0, index);
#endif
#ifdef UV_SET_COUNT
    READ_UV_SETS
#endif
}

// Returns the size of the numbers from which the position came, along each axis.
vec3 read_corner(int number, out Corner corner) {
    int first_index = HIT_INSTANCE_FIRST_INDEX(geometry.record);
    read_attributes(first_index < 0 ? number : indices[first_index + number]);
    write_vertex(trace.anchor);
#define SMOOTH(type, name) corner.name = point.name;
#include "mesh/varyings.inc"
#undef SMOOTH
    mat3 linear = mat3(NODE_MATRIX(point.node_row));
    return abs(point.position) + 2.0 * abs(in_position) * mat3(abs(linear[0]), abs(linear[1]), abs(linear[2]));
}
#endif

// Sets each smooth member and its derivatives. The columns of `steps` are how the barycentrics change along x and y.
void blend_corners(vec2 at, mat2 steps) {
#define SMOOTH(type, name) { type u = corners[1].name - corners[0].name, v = corners[2].name - corners[0].name; point.name = corners[0].name + u * at.x + v * at.y; point.name##_dx = u * steps[0].x + v * steps[0].y; point.name##_dy = u * steps[1].x + v * steps[1].y; }
#include "mesh/varyings.inc"
#undef SMOOTH
}

// Moves the point by whole steps along its derivatives.
void step_point(vec2 steps) {
#define SMOOTH(type, name) point.name += point.name##_dx * steps.x + point.name##_dy * steps.y;
#include "mesh/varyings.inc"
#undef SMOOTH
}
#undef FLAT

// Where a ray cone of that width meets the triangle, as two steps of the barycentrics. Akenine-Moeller et al., "Improved
// Shader and Texture Level of Detail Using Ray Cones", 2021.
mat2 footprint(vec3 direction, float width, vec3 edge_u, vec3 edge_v, vec3 normal) {
    vec3 down = cross(direction, transpose(views[0].to_clip)[0].xyz);
    down = dot(down, down) > 1e-24 ? normalize(down) : basis_around(direction)[0];
    mat2x3 across = mat2x3(cross(down, direction), down) * width;
    float cosine = dot(direction, normal);
    across -= outerProduct(direction, normal * across) * sign(cosine) / max(abs(cosine), 0.01);
    return transpose(mat2x3(cross(edge_v, normal), cross(normal, edge_u))) * across / max(2.0 * geometry.area, 1e-36);
}

// Hanika, "Hacking the Shadow Terminator", 2021: each corner's tangent plane lifts the point, and the lifts are blended.
vec3 lift_to_smooth_surface(vec3 weights) {
    vec3 lift = vec3(0.0);
#ifdef HAS_NORMALS
    for (int i = 0; i < 3; ++i) {
        vec3 normal = safe_normalize(corners[i].normal) * side();
        lift += weights[i] * max(dot(corners[i].position - geometry.position, normal), 0.0) * normal;
    }
#endif
    return lift;
}

// `width` is that of the ray's cone at the hit.
void read_hit(Hit hit, vec3 direction, float width) {
    geometry.record = hit.instance * HIT_INSTANCE_ROWS;
    geometry.flags = uint(HIT_INSTANCE_FLAGS(geometry.record));
    geometry.triangle = hit.triangle;
    point.node_row = HIT_INSTANCE_NODE_ROW(geometry.record);
    point.material_row = NODE_MATERIAL_ROW(point.node_row);
    vec3 size = read_corner(3 * hit.triangle, corners[0]);
    size = max(size, read_corner(3 * hit.triangle + 1, corners[1]));
    size = max(size, read_corner(3 * hit.triangle + 2, corners[2]));

    vec3 edge_u = corners[1].position - corners[0].position;
    vec3 edge_v = corners[2].position - corners[0].position;
    float extent = max(max_component(abs(edge_u) + abs(edge_v)), 1e-30);
    vec3 scaled_normal = cross(edge_u / extent, edge_v / extent);
    vec3 normal = safe_normalize(scaled_normal);
    geometry.area = 0.5 * length(scaled_normal) * extent * extent;
    blend_corners(hit.barycentrics, footprint(direction, max(width, 1e-5 * extent), edge_u, edge_v, normal));

    bool meets_winding = dot(normal, direction) < 0.0;
    point.face_normal = meets_winding ? normal : -normal;
    point.is_front = meets_winding != has(geometry.flags, INSTANCE_MIRRORED);
    point.to_eye = -direction;
    geometry.position = point.position;
    geometry.error = 1e-6 * dot(abs(normal), size) + 3e-8 * max_component(size);
    geometry.to_smooth = lift_to_smooth_surface(vec3(1.0 - hit.barycentrics.x - hit.barycentrics.y, hit.barycentrics));
    point.position -= trace.eye;
}

// Where a ray in that direction must start, so that it does not meet this triangle again.
vec3 ray_origin(vec3 direction) {
    return geometry.position + point.face_normal * (dot(direction, point.face_normal) < 0.0 ? -geometry.error : geometry.error);
}
