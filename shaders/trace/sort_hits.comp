// The second half of a counting sort: moves each item to its place in its bin.
#include "trace/queue.glsl"

layout(std430, binding = BINS_BUFFER) readonly buffer Starts { int starts[]; };
layout(std430, binding = RANKS_BUFFER) readonly buffer Ranks { ivec4 ranks[]; };

void main() {
    if (!has_item()) return;
    ivec4 ranked = ranks[gl_GlobalInvocationID.x];
    if (ranked.y >= 0) queue[starts[ranked.y] + ranked.z] = ranked.x;
}
