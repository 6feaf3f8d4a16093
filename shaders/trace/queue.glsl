// For a shader with one thread for each item in a range of the queue.
#include "trace/records.glsl"

layout(local_size_x = QUEUE_GROUP_SIZE) in;

layout(location = 0) uniform ivec4 range; // The first item and their number. An intersector uses the rest too.

bool has_item() { return int(gl_GlobalInvocationID.x) < range.y; }
int this_place() { return range.x + int(gl_GlobalInvocationID.x); }
int this_item() { return queue[this_place()]; }
