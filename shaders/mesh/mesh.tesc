// Decides how finely each edge is cut. That depends on the edge alone, so neighbours agree and no crack opens.
#include "common/frame.glsl"
#include "common/rows.glsl"

layout(vertices = 3) out;

#define SMOOTH(type, name) type name;
#define FLAT(type, name) flat type name;
in Varyings {
#include "mesh/varyings.inc"
} corners[];
out Varyings {
#include "mesh/varyings.inc"
} copies[];

#undef SMOOTH
#undef FLAT
#define SMOOTH(type, name) copies[gl_InvocationID].name = corners[gl_InvocationID].name;
#define FLAT SMOOTH

float level_between(int a, int b) {
    vec2 settings = row_floats(corners[0].node_row + NODE_ROWS + TESSELLATION_ROW).xy;
    // Positions are rounded otherwise for each eye, which must not tip a whole number of parts over.
    float parts = distance(corners[a].position, corners[b].position) / max(settings.y, 1e-30) - 0.0137;
    return clamp(parts, 1.0, settings.x);
}

void main() {
#ifdef STACKED
    scene_first_row = views[corners[0].view].scene * frame.stack_stride;
#endif
#include "mesh/varyings.inc"
    vec3 levels = vec3(level_between(1, 2), level_between(2, 0), level_between(0, 1));
    gl_TessLevelOuter[0] = levels.x;
    gl_TessLevelOuter[1] = levels.y;
    gl_TessLevelOuter[2] = levels.z;
    gl_TessLevelInner[0] = max(levels.x, max(levels.y, levels.z));
}
