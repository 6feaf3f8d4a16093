// Makes a stack of scenes from one scene and the values of its worlds, with one group for each world. In the scene, each
// listed node stands at the origin, so the rows of what follows it are relative to it. world_records.hpp has the C++ side.
#include "common/math.glsl"
#include "common/rows.glsl"

layout(local_size_x = QUEUE_GROUP_SIZE) in;

layout(std140, binding = TRACE_BLOCK) uniform WorldsBlock {
    int first_world;
    int node_count;
    int follower_count;
    int camera_count;
    int stride;       // The scene's rows.
    bool copies_rows; // False if the stack holds them already.
    // Where each array starts, or -1 if it is not set. The first three are in `poses`, and the rest in `looks`.
    int matrices;
    int positions;
    int rotations;
    int colors;
    int visible;
    int sky_rotations;
    int sky_intensities;
};

struct ListedNode {
    vec3 scale;
    int parent; // Its nearest listed ancestor, or -1.
    bool is_light;
};

const int FOLLOWER_INSTANCE = 0;

// An instance or a light, at or below a listed node.
struct Follower {
    int kind;
    int row;
    int leader;
    bool is_leader;
};

struct Camera {
    mat4 matrix;
    vec4 view[8]; // A `View` for a camera at the origin.
    int leader;
};

layout(std430, binding = 0) readonly buffer Poses { float poses[]; };
layout(std430, binding = 1) readonly buffer Looks { float looks[]; };
layout(std430, binding = 2) readonly buffer Nodes { ListedNode nodes[]; };
layout(std430, binding = 3) readonly buffer Followers { Follower followers[]; };
layout(std430, binding = 4) readonly buffer Cameras { Camera cameras[]; };
layout(std430, binding = 5) writeonly buffer Stack { uint stack[]; };
layout(std430, binding = 6) writeonly buffer Views { uvec4 view_rows[]; };

int world = first_world + int(gl_WorkGroupID.x);

vec3 read_vec3(int first) { return vec3(poses[first], poses[first + 1], poses[first + 2]); }
vec4 read_vec4(int first) { return vec4(read_vec3(first), poses[first + 3]); }

// `q` is a unit quaternion.
vec3 rotate(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

mat4 pose_of(int node) {
    int entry = world * node_count + node;
    if (node >= 0 && matrices >= 0) {
        return transpose(mat4(read_vec4(16 * entry), read_vec4(16 * entry + 4), read_vec4(16 * entry + 8), vec4(0.0, 0.0, 0.0, 1.0)));
    }
    if (node < 0 || positions < 0) return mat4(1.0);
    vec4 q = normalize(read_vec4(rotations + 4 * entry));
    vec3 scale = nodes[node].scale;
    return mat4(vec4(rotate(q, vec3(scale.x, 0.0, 0.0)), 0.0), vec4(rotate(q, vec3(0.0, scale.y, 0.0)), 0.0),
                vec4(rotate(q, vec3(0.0, 0.0, scale.z)), 0.0), vec4(read_vec3(positions + 3 * entry), 1.0));
}

// Tests the floats' bits, since a GLSL compiler may assume that no number is NaN.
bool is_finite(mat4 matrix) {
    uvec4 largest = uvec4(0u);
    for (int i = 0; i < 4; ++i) largest = max(largest, floatBitsToUint(matrix[i]) & 0x7fffffffu);
    return all(lessThan(largest, uvec4(floatBitsToUint(1e18))));
}

vec3 color_of(int node) {
    int first = colors + 4 * (world * node_count + node);
    return colors < 0 ? vec3(1.0) : vec3(looks[first], looks[first + 1], looks[first + 2]);
}

// The colour scale that a listed node passes down, and in alpha whether it is visible.
vec4 inherited_from(int leader) {
    vec4 product = vec4(1.0);
    for (int node = leader; node >= 0; node = nodes[node].parent) {
        product *= vec4(nodes[node].is_light ? vec3(1.0) : color_of(node), visible < 0 ? 1.0 : looks[visible + world * node_count + node]);
    }
    return product;
}

// `word` counts 32-bit numbers from the start of the record at `row`.
void store(int row, int word, uint value) { stack[4 * (int(gl_WorkGroupID.x) * stride + row) + word] = value; }
void store(int row, int word, vec3 value) {
    for (int i = 0; i < 3; ++i) store(row, word + i, floatBitsToUint(value[i]));
}

void pose_instance(int row, mat4 pose, vec4 inherited) {
    mat3x4 matrix = NODE_MATRIX(row);
    mat4 posed = mat4(matrix[0], matrix[1], matrix[2], vec4(0.0, 0.0, 0.0, 1.0)) * transpose(pose);
    for (int i = 0; i < 12; ++i) store(row, NODE_MATRIX_WORD + i, floatBitsToUint(posed[i >> 2][i & 3]));
    store(row, NODE_COLOR_SCALE_WORD, NODE_COLOR_SCALE(row).rgb * inherited.rgb);
    store(row, NODE_IS_HIDDEN_WORD, uint(inherited.a == 0.0));
}

void pose_light(int row, mat4 pose, vec3 gain) {
    store(row, LIGHT_POWER_WORD, LIGHT_POWER(row) * gain);
    store(row, LIGHT_AXIS_WORD, safe_normalize(mat3(pose) * LIGHT_AXIS(row)));
    store(row, LIGHT_POSITION_WORD, vec3(pose * vec4(LIGHT_POSITION(row), 1.0)));
}

void pose_follower(Follower follower) {
    mat4 pose = pose_of(follower.leader);
    vec4 inherited = inherited_from(follower.leader);
    if (!is_finite(pose)) {
        pose = mat4(1.0);
        inherited.a = 0.0;
    }
    if (follower.kind == FOLLOWER_INSTANCE) {
        pose_instance(follower.row, pose, inherited);
    } else {
        pose_light(follower.row, pose, (follower.is_leader ? color_of(follower.leader) : vec3(1.0)) * inherited.a);
    }
}

// A camera without a valid pose goes where it sees no surface.
void pose_camera(int number) {
    Camera camera = cameras[number];
    mat4 pose = pose_of(camera.leader) * camera.matrix;
    vec3 right = cross(pose[1].xyz, pose[2].xyz);
    bool is_valid = is_finite(pose) && dot(right, right) > 0.0;
    vec3 x = is_valid ? normalize(right) : vec3(1.0, 0.0, 0.0);
    vec3 z = is_valid ? normalize(pose[2].xyz) : vec3(0.0, 0.0, 1.0);
    mat4 to_clip = mat4(camera.view[0], camera.view[1], camera.view[2], camera.view[3]) * mat4(transpose(mat3(x, cross(z, x), z)));
    vec2 turn = sky_rotations < 0 ? camera.view[7].xy : vec2(looks[sky_rotations + 2 * world], looks[sky_rotations + 2 * world + 1]);
    float intensity = sky_intensities < 0 ? camera.view[7].z : looks[sky_intensities + world];

    int first = 8 * (int(gl_WorkGroupID.x) * camera_count + number);
    for (int i = 0; i < 4; ++i) view_rows[first + i] = floatBitsToUint(to_clip[i]);
    view_rows[first + 4] = floatBitsToUint(vec4(is_valid ? pose[3].xyz : vec3(0.0, 0.0, -1e17), camera.view[4].w));
    view_rows[first + 5] = floatBitsToUint(vec4(z, camera.view[5].w));
    view_rows[first + 6] = floatBitsToUint(camera.view[6]);
    view_rows[first + 7] = uvec4(floatBitsToUint(vec3(turn, intensity)), gl_WorkGroupID.x);
}

void main() {
    int thread = int(gl_LocalInvocationIndex);
    for (int row = thread; row < stride && copies_rows; row += QUEUE_GROUP_SIZE) {
        uvec4 words = uvec4(row_ints(row));
        for (int i = 0; i < 4; ++i) store(row, i, words[i]);
    }
    memoryBarrierBuffer();
    barrier();
    for (int i = thread; i < follower_count; i += QUEUE_GROUP_SIZE) pose_follower(followers[i]);
    for (int i = thread; i < camera_count; i += QUEUE_GROUP_SIZE) pose_camera(i);
}
