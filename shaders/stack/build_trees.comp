// Builds a BVH over the moving instances of each scene of a stack, with one group for each scene. It is a complete binary
// tree over the instances in Morton order. compute_intersector.cpp has the layout.
#include "common/math.glsl"
#include "common/rows.glsl"
#include "trace/queue.glsl"

layout(std430, binding = BVH_BUFFER) coherent buffer Bvh { ivec4 bvh[]; };
layout(location = 1) uniform ivec3 stack_trees; // As in bvh.glsl.

// `range` has the first row of the moving instances, their number, and the rows of each scene.
// Each has its mesh's box in two rows, with its node's
// row in the first, and then the links that bvh.glsl reads.
int source_row(int instance) { return range.x + 3 * instance; }

struct Box {
    vec3 low;
    vec3 high;
};

// The empty box, which no ray reaches.
const Box NOWHERE = Box(vec3(3e38), vec3(3e38));
bool is_empty(Box box) { return !(box.low.x < 1e38); }
Box join(Box a, Box b) { return is_empty(a) ? b : is_empty(b) ? a : Box(min(a.low, b.low), max(a.high, b.high)); }

int tree;
int leaf_count; // A power of two.
int record_row(int instance) { return tree + stack_trees.z + 4 * instance; }
int key_row(int leaf) { return record_row(range.y) + leaf; }

// An instance's matrix, from its local space to the world less the anchor.
mat4x3 matrix_of(int instance) {
    mat4x3 matrix = transpose(NODE_MATRIX(bvh[source_row(instance)].w));
    matrix[3] -= trace.anchor;
    return matrix;
}

// An instance's world-space box, padded because a ray is rounded on its way into the instance's space.
Box box_of(int instance) {
    if (instance >= range.y || NODE_IS_HIDDEN(bvh[source_row(instance)].w) != 0) return NOWHERE;
    mat4x3 matrix = matrix_of(instance);
    Box own = Box(intBitsToFloat(bvh[source_row(instance)].xyz), intBitsToFloat(bvh[source_row(instance) + 1].xyz));
    vec3 centre = matrix * vec4(0.5 * (own.low + own.high), 1.0);
    vec3 reach = mat3(abs(matrix[0]), abs(matrix[1]), abs(matrix[2])) * (0.5 * (own.high - own.low));
    reach += 2e-6 * max_component(abs(centre) + reach + abs(matrix[3]));
    return abs(determinant(mat3(matrix))) > 1e-36 ? Box(centre - reach, centre + reach) : NOWHERE;
}

void write_record(int instance) {
    mat4x3 matrix = matrix_of(instance);
    mat3 linear = inverse(mat3(matrix));
    mat3x4 to_local = transpose(mat4x3(linear[0], linear[1], linear[2], -(linear * matrix[3])));
    for (int row = 0; row < 3; ++row) bvh[record_row(instance) + row] = floatBitsToInt(to_local[row]);
    bvh[record_row(instance) + 3] = bvh[source_row(instance) + 2];
}

void synchronize() {
    memoryBarrierBuffer();
    barrier();
}

#define FOR_EACH(name, count) for (int name = int(gl_LocalInvocationIndex); name < (count); name += QUEUE_GROUP_SIZE)

shared Box partial_bounds[QUEUE_GROUP_SIZE];

Box bounds_of_centres() {
    Box bounds = NOWHERE;
    FOR_EACH(instance, range.y) {
        Box box = box_of(instance);
        vec3 centre = 0.5 * box.low + 0.5 * box.high;
        bounds = join(bounds, Box(centre, centre));
    }
    partial_bounds[gl_LocalInvocationIndex] = bounds;
    barrier();
    for (int thread = 0; thread < min(range.y, QUEUE_GROUP_SIZE); ++thread) bounds = join(bounds, partial_bounds[thread]);
    return bounds;
}

int morton_code(Box box, Box bounds) {
    if (is_empty(box)) return 0x7fffffff;
    ivec3 cell = ivec3(clamp((0.5 * (box.low + box.high) - bounds.low) / max(max_component(bounds.high - bounds.low), 1e-30), 0.0, 1.0) * 1023.0);
    cell = (cell | cell << 16) & 0x030000ff;
    cell = (cell | cell << 8) & 0x0300f00f;
    cell = (cell | cell << 4) & 0x030c30c3;
    cell = (cell | cell << 2) & 0x09249249;
    return cell.x << 2 | cell.y << 1 | cell.z;
}

// Batcher's bitonic sort.
void sort_keys() {
    for (int size = 2; size <= leaf_count; size *= 2) {
        for (int stride = size / 2; stride > 0; stride /= 2) {
            synchronize();
            FOR_EACH(pair, leaf_count / 2) {
                int first = 2 * pair - (pair & (stride - 1));
                ivec4 a = bvh[key_row(first)];
                ivec4 b = bvh[key_row(first + stride)];
                bool swaps = (a.x > b.x) == ((first & size) == 0);
                bvh[key_row(first)] = swaps ? b : a;
                bvh[key_row(first + stride)] = swaps ? a : b;
            }
        }
    }
}

// Nodes are numbered from 1, and the children of n are 2n and 2n + 1. A node's box and reference lie in its parent's rows.
int rows_of(int node) { return 4 * (node - 1); }

Box child_box(int node, int child) {
    int row = tree + rows_of(node) + child;
    return Box(intBitsToFloat(bvh[row].xyz), intBitsToFloat(bvh[row + 2].xyz));
}

void write_node(int node, Box box, int reference) {
    int row = tree + rows_of(node >> 1) + (node & 1);
    bvh[row] = ivec4(floatBitsToInt(box.low), reference);
    bvh[row + 2] = ivec4(floatBitsToInt(box.high), 0);
}

void main() {
    tree = stack_trees.x + int(gl_WorkGroupID.x) * stack_trees.y;
    leaf_count = stack_trees.z / 4 + 1;
    scene_first_row = int(gl_WorkGroupID.x) * range.z;
    FOR_EACH(instance, range.y) write_record(instance);
    Box bounds = bounds_of_centres();
    FOR_EACH(leaf, leaf_count) bvh[key_row(leaf)] = ivec4(morton_code(box_of(leaf), bounds), leaf, 0, 0);
    sort_keys();
    synchronize();
    FOR_EACH(leaf, leaf_count) {
        int instance = bvh[key_row(leaf)].y;
        write_node(leaf_count + leaf, box_of(instance), ~min(instance, range.y - 1));
    }
    for (int width = leaf_count / 2; width > 1; width /= 2) {
        synchronize();
        FOR_EACH(i, width) write_node(width + i, join(child_box(width + i, 0), child_box(width + i, 1)), rows_of(width + i));
    }
}
