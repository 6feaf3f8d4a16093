// What every hook of an effect can name. docs/effects.md is the reference. The effects' own text follows the
// whole shader, and defines vertex_hooks() and its kin.
#ifdef HAS_PACKED_MAPS
#include "mesh/packed_maps.glsl"
#endif

struct Globals {
    float time;
    vec3 eye;
    float exposure;
} globals;

struct Object {
    mat4 matrix;
    vec3 origin;
    uint id;
    uint label;
} object;

// The fields that a vertex and a surface share.
#define POINT_FIELDS vec3 position; vec3 to_eye; vec3 local_position; vec3 local_normal; vec4 vertex_color; HOOK_UV_FIELDS
#define READ_POINT(to) to.position = point.position + globals.eye; READ_LOCAL(to) to.vertex_color = POINT_COLOR; READ_HOOK_UVS(to)
#ifdef HAS_LOCAL_POSITION
#define READ_LOCAL(to) to.local_position = point.local_position; to.local_normal = safe_normalize(point.local_normal);
#else
#define READ_LOCAL(to) to.local_position = to.local_normal = vec3(0.0);
#endif
#ifdef HAS_COLORS
#define POINT_COLOR max(point.color, 0.0)
#else
#define POINT_COLOR vec4(1.0)
#endif

struct WorldVertex {
    POINT_FIELDS
    vec3 normal;
};

void begin_hooks() {
    mat4 matrix = transpose(mat4(NODE_MATRIX(point.node_row)));
    matrix[3].xyz += scene_origin();
    globals = Globals(frame.time, this_view().eye + scene_origin(), this_view().exposure);
    object = Object(matrix, matrix[3].xyz, uint(NODE_ID(point.node_row)), uint(NODE_LABEL(point.node_row)));
}

float float_param(int row) { return extra_floats(row).x; }
int int_param(int row) { return row_ints(point.node_row + NODE_ROWS + row).x; }
bool bool_param(int row) { return int_param(row) != 0; }
vec2 vec2_param(int row) { return extra_floats(row).xy; }
vec3 vec3_param(int row) { return extra_floats(row).xyz; }
vec4 vec4_param(int row) { return extra_floats(row); }
mat4 mat4_param(int row) { return mat4(extra_floats(row), extra_floats(row + 1), extra_floats(row + 2), extra_floats(row + 3)); }

vec4 to_vec4(float x) { return vec4(x, x, x, 1.0); }
vec4 to_vec4(vec2 x) { return vec4(x, 0.0, 1.0); }
vec4 to_vec4(vec3 x) { return vec4(x, 1.0); }
vec4 to_vec4(vec4 x) { return x; }

float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }

// From 0 to 1, and the same on every device. The constants are from Wellons, "Prospecting for Hash Functions", 2018.
float hash(ivec3 cell) {
    uint bits = 0u;
    for (int i = 0; i < 3; ++i) {
        bits += uint(cell[i]) + 0x9e3779b9u;
        bits = (bits ^ bits >> 16) * 0x7feb352du;
        bits = (bits ^ bits >> 15) * 0x846ca68bu;
    }
    return float(bits >> 8) / 16777216.0;
}

// Smooth, from 0 to 1, with features one unit wide.
float noise(vec3 p) {
    ivec3 cell = ivec3(floor(p));
    vec3 t = smoothstep(0.0, 1.0, fract(p));
    float sum = 0.0;
    for (int i = 0; i < 8; ++i) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
        vec3 weights = mix(1.0 - t, t, vec3(corner));
        sum += weights.x * weights.y * weights.z * hash(cell + corner);
    }
    return sum;
}

// For ShaderAttrib, whose own names may be `v` and `s`. It sees OpenGL's usual depth, and not the reversed one.
#define SHADER_VERTEX v
#define SHADER_SURFACE s

mat4 world_to_clip() {
    mat4 rows = transpose(this_view().to_clip);
    rows[2] = rows[3] - 2.0 * rows[2];
    mat4 matrix = transpose(rows);
    matrix[3] = matrix * vec4(-globals.eye, 1.0);
    return matrix;
}

vec3 clip_to_world(vec4 clip) {
    mat4 rows = transpose(this_view().to_clip);
    bool perspective = this_view().perspective > 0.0;
    mat3x4 planes = mat3x4(rows[0], rows[1], rows[perspective ? 3 : 2]);
    vec3 values = perspective ? clip.xyw : vec3(clip.xy, 0.5 * (clip.w - clip.z)) / clip.w;
    return (values - transpose(planes)[3]) * inverse(mat3(planes)) + globals.eye;
}
