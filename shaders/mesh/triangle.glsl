// What the front ends for hits and for deferred fragments share: fetching a triangle, and blending its three corners.
#include "mesh/surface_point.glsl"
#include "trace/records.glsl"

layout(binding = HIT_INSTANCES_UNIT) uniform usamplerBuffer hit_instances;
ivec4 instance_ints(int row) { return ivec4(texelFetch(hit_instances, row)); }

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
vec3 read_corner(int number, vec3 origin, out Corner corner) {
    int row = (HIT_INSTANCE_POSITIONS(geometry.record) + number) * CAPTURED_ROWS;
#ifdef TESSELLATED
    geometry.triangle = int(load_floats(captured, row).w);
#endif
#define SMOOTH(type, name) corner.name = type(load_floats(captured, row++));
#include "mesh/varyings.inc"
#undef SMOOTH
    vec3 size = abs(corner.position);
    corner.position -= origin - trace.anchor;
    return size;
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
vec3 read_corner(int number, vec3 origin, out Corner corner) {
    int first_index = HIT_INSTANCE_FIRST_INDEX(geometry.record);
    read_attributes(first_index < 0 ? number : indices[first_index + number]);
    write_vertex(origin);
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

// Fetches a triangle's corners, relative to `origin`. Returns the size of the numbers from which they came, along each axis.
vec3 read_triangle(int instance, int triangle, vec3 origin) {
    geometry.record = instance * HIT_INSTANCE_ROWS;
    geometry.flags = uint(HIT_INSTANCE_FLAGS(geometry.record));
    geometry.triangle = triangle;
    point.node_row = HIT_INSTANCE_NODE_ROW(geometry.record);
    point.material_row = NODE_MATERIAL_ROW(point.node_row);
#ifdef STACKED
#ifndef POSED
    geometry.flags = geometry.flags & ~INSTANCE_MIRRORED | (determinant(mat3(NODE_MATRIX(point.node_row))) < 0.0 ? INSTANCE_MIRRORED : 0u);
#endif
#endif
    vec3 size = read_corner(3 * triangle, origin, corners[0]);
    size = max(size, read_corner(3 * triangle + 1, origin, corners[1]));
    return max(size, read_corner(3 * triangle + 2, origin, corners[2]));
}

// Sets the triangle's area, and returns the normal from which its corners wind anticlockwise.
vec3 measure_triangle(out float extent) {
    mat2x3 edges = mat2x3(corners[1].position - corners[0].position, corners[2].position - corners[0].position);
    extent = max(max_component(abs(edges[0]) + abs(edges[1])), 1e-30);
    vec3 scaled_normal = cross(edges[0] / extent, edges[1] / extent);
    geometry.area = 0.5 * length(scaled_normal) * extent * extent;
    return safe_normalize(scaled_normal);
}

// Sets what follows from the side that is seen, once the point is blended and `to_eye` is known.
void face_eye(vec3 normal, vec2 barycentrics, vec3 size) {
    bool meets_winding = dot(normal, point.to_eye) > 0.0;
    point.face_normal = meets_winding ? normal : -normal;
    point.is_front = meets_winding != has(geometry.flags, INSTANCE_MIRRORED);
    geometry.position = point.position;
    geometry.error = 1e-6 * dot(abs(normal), size) + 3e-8 * max_component(size);
    geometry.to_smooth = lift_to_smooth_surface(vec3(1.0 - barycentrics.x - barycentrics.y, barycentrics));
}

// Where a ray in that direction must start, so that it does not meet this triangle again.
vec3 ray_origin(vec3 direction) {
    return geometry.position + point.face_normal * (dot(direction, point.face_normal) < 0.0 ? -geometry.error : geometry.error);
}

// Near the terminator the ray starts on the smooth surface, so that the mesh's own facets do not shadow it.
vec3 shadow_origin(vec3 direction, vec3 normal) {
    float facing = dot(point.face_normal, direction);
    if (dot(normal, direction) <= 0.0) return ray_origin(direction);
    return ray_origin(point.face_normal) + geometry.to_smooth * saturate(1.0 - facing / 0.3);
}
