// Fills a buffer with zeros. A data centre's GPU takes 30 times as long for glClearBufferSubData.
layout(local_size_x = QUEUE_GROUP_SIZE) in;

layout(location = 0) uniform uint row_count;
layout(std430, binding = CLEARED_BUFFER) writeonly buffer Rows { uvec4 rows[]; };

void main() {
    for (uint row = gl_GlobalInvocationID.x; row < row_count; row += gl_NumWorkGroups.x * QUEUE_GROUP_SIZE) rows[row] = uvec4(0u);
}
