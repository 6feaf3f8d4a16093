// Traversal of a two-level binary BVH. compute_intersector.cpp has the layout.
#include "common/math.glsl"
#include "trace/queue.glsl"

layout(std430, binding = BVH_BUFFER) restrict readonly buffer Bvh { ivec4 bvh[]; };

vec3 bvh_point(ivec4 row) { return intBitsToFloat(row.xyz); }

// An instance has three rows for its inverse matrix, and then this one: its mesh's first row, its flags, its bin and its number.
ivec4 instance_links(int instance) { return bvh[range.w + 4 * instance + 3]; }

#ifdef STACKED
// Each scene of a stack has a further tree, over the instances that move. These are the first row of the first such tree,
// the rows from one to the next, and those from a tree to its instances.
layout(location = 1) uniform ivec3 stack_trees;
#endif

// A ray in the space of the tree that it is in.
struct LocalRay {
    vec3 origin;
    vec3 direction;
    vec3 reciprocal;
    vec3 shear_x; // These two project a point along the ray, onto the plane of the two axes that it follows least.
    vec3 shear_y;
};

LocalRay local_ray(vec3 origin, vec3 direction) {
    vec3 size = abs(direction);
    vec3 main_axis = size.x >= max(size.y, size.z) ? vec3(1, 0, 0) : size.y >= size.z ? vec3(0, 1, 0) : vec3(0, 0, 1);
    vec3 slopes = direction / dot(direction, main_axis);
    vec3 reciprocal = mix(vec3(1.0), vec3(-1.0), lessThan(direction, vec3(0.0))) / max(size, 1e-18 * max_component(size));
    return LocalRay(origin, direction, reciprocal, main_axis.zxy - dot(slopes, main_axis.zxy) * main_axis,
                    main_axis.yzx - dot(slopes, main_axis.yzx) * main_axis);
}

// Where the ray enters a box, or -1 if it misses. The margin covers rounding (Ize, "Robust BVH Ray Traversal", 2013).
float enter_box(LocalRay ray, vec3 low, vec3 high, float t_min, float t_max) {
    vec3 to_low = (low - ray.origin) * ray.reciprocal;
    vec3 to_high = (high - ray.origin) * ray.reciprocal;
    float enters = max(max_component(min(to_low, to_high)), t_min);
    float leaves = min(-max_component(-max(to_low, to_high)), t_max);
    return enters <= leaves * 1.000002 ? enters : -1.0;
}

// Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013. Two triangles compute their shared edge from the
// very same numbers, so no ray passes between them. The distance comes from the plane, which is more precise.
bool meet_triangle(LocalRay ray, vec3 a, vec3 b, vec3 c, out vec2 barycentrics, out float t, out bool is_anticlockwise) {
    precise mat3 by_axis = transpose(mat3(a - ray.origin, b - ray.origin, c - ray.origin));
    precise vec3 x = fma(by_axis[0], ray.shear_x.xxx, fma(by_axis[1], ray.shear_x.yyy, by_axis[2] * ray.shear_x.z));
    precise vec3 y = fma(by_axis[0], ray.shear_y.xxx, fma(by_axis[1], ray.shear_y.yyy, by_axis[2] * ray.shear_y.z));
    precise vec3 edges = x.zxy * y.yzx - y.zxy * x.yzx;
    if (max_component(edges) > 0.0 && max_component(-edges) > 0.0) return false;
    float sum = edges.x + edges.y + edges.z;
    vec3 normal = cross(b - a, c - a);
    float facing = dot(normal, ray.direction);
    barycentrics = edges.yz / sum;
    t = dot(normal, a - ray.origin) / facing;
    is_anticlockwise = facing < 0.0;
    return sum != 0.0 && facing != 0.0;
}

const int NO_HIT = -1;
const int BLOCKED = -2; // In place of the instance, for a shadow ray.

int hit_row; // The first row of the nearest triangle so far.

// The vertex numbers of the hit triangle, which are packed in 21 bits each.
ivec3 vertices_of_hit() {
    uvec2 bits = uvec2(bvh[hit_row + 1].w, bvh[hit_row + 2].w);
    return ivec3(uvec3(bits.x, bits.x >> 21 | bits.y << 11, bits.y >> 10) & 0x1fffffu);
}

// Tests the triangles of one leaf. Each has three rows: the first with its number, and the others with those of its
// vertices, and in the highest bit the leaf's end.
void meet_leaf(int row, LocalRay local, Ray ray, int instance, uint flags, inout Hit best) {
    for (bool is_last = false; !is_last; row += 3) {
        ivec4 a = bvh[row];
        ivec4 c = bvh[row + 2];
        is_last = c.w < 0;
        Hit hit = Hit(vec2(0.0), a.w, instance, 0.0);
        bool is_anticlockwise;
        if (!meet_triangle(local, bvh_point(a), bvh_point(bvh[row + 1]), bvh_point(c), hit.barycentrics, hit.t, is_anticlockwise)) continue;
#ifdef TRACES_SHADOWS
        if (hit.t <= 0.0 || hit.t >= ray.t_max) continue;
        if (has(flags, INSTANCE_OPAQUE)) {
            best.instance = BLOCKED;
            return;
        }
#else
        bool is_front = is_anticlockwise != has(flags, INSTANCE_REVERSED);
        if (has(ray.flags, INSTANCE_CAMERA) && has(flags, is_front ? INSTANCE_CULLS_FRONT : INSTANCE_CULLS_BACK)) continue;
#endif
        bool is_ahead = hit.t > ray.t_min || (hit.t == ray.t_min && instance < ray.last_instance);
        if (is_ahead && (hit.t < best.t || (hit.t == best.t && instance > best.instance))) {
            best = hit;
            hit_row = row;
        }
    }
}

// A node has four rows: the two corners of each child's box, and in the first two the children themselves. A child is a
// row, counted from its tree's first, or the complement of a leaf's row or of an instance's number.
Hit traverse(Ray ray, int scene) {
    const int DONE = -0x7fffffff;
    const int LEAVE_INSTANCE = DONE + 1;
    const int NEXT_TREE = DONE + 2;
    int stack[2 * MAX_BVH_DEPTH + 3];
    int depth = 0;
    stack[depth++] = DONE;
    Hit best = Hit(vec2(0.0), 0, NO_HIT, ray.t_max);
    LocalRay in_world = local_ray(ray.origin, ray.direction);
    LocalRay local = in_world;
    ivec2 top = range.zw; // The first rows of the upper tree and of its instances.
#ifdef STACKED
    top = stack_trees.x + scene * stack_trees.y + ivec2(0, stack_trees.z);
    stack[depth++] = NEXT_TREE;
#endif
#ifdef TRACES_FRAGMENTS
    const uint visibility = INSTANCE_DEFERRED;
#else
    uint visibility = ray.flags & INSTANCE_VISIBILITY;
#endif
    int tree = top.x;
    int instance = -1;
    uint flags;
    for (int node = 0; node != DONE && best.instance != BLOCKED;) {
        while (node >= 0) {
#ifdef TRACES_SHADOWS
            vec2 reach = vec2(0.0, ray.t_max); // An opaque caster anywhere along it settles the ray.
#else
            vec2 reach = vec2(ray.t_min, best.t);
#endif
            ivec4 first = bvh[tree + node];
            ivec4 second = bvh[tree + node + 1];
            float t_first = enter_box(local, bvh_point(first), bvh_point(bvh[tree + node + 2]), reach.x, reach.y);
            float t_second = enter_box(local, bvh_point(second), bvh_point(bvh[tree + node + 3]), reach.x, reach.y);
            bool takes_first = t_first >= 0.0 && (t_second < 0.0 || t_first <= t_second);
            if (min(t_first, t_second) >= 0.0) stack[depth++] = takes_first ? second.w : first.w;
            node = max(t_first, t_second) < 0.0 ? stack[--depth] : takes_first ? first.w : second.w;
        }
        if (node == DONE) break;
        if (node == LEAVE_INSTANCE) {
            local.origin = in_world.origin; // Only triangles need the rest.
            local.reciprocal = in_world.reciprocal;
            tree = top.x;
            instance = -1;
#ifdef STACKED
        } else if (node == NEXT_TREE) {
            top = range.zw;
            tree = top.x;
            stack[depth++] = 0;
#endif
        } else if (instance >= 0) {
            meet_leaf(tree + ~node, local, ray, instance, flags, best);
        } else if (has(uint(bvh[top.y + 4 * ~node + 3].y), visibility)) {
            int row = top.y + 4 * ~node;
            ivec4 links = bvh[row + 3];
            mat3x4 to_local = mat3x4(intBitsToFloat(bvh[row]), intBitsToFloat(bvh[row + 1]), intBitsToFloat(bvh[row + 2]));
            local = local_ray(vec4(ray.origin, 1.0) * to_local, vec4(ray.direction, 0.0) * to_local);
            tree = links.x;
            flags = uint(links.y);
            instance = links.w;
            stack[depth++] = LEAVE_INSTANCE;
            stack[depth++] = 0;
        }
        node = stack[--depth];
    }
    return best;
}
