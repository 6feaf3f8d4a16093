// Fills the first layers of a target with the bits of one texel.
layout(local_size_x = 32, local_size_y = 8) in;

layout(location = 0) uniform uvec4 bits;
layout(binding = 7) writeonly uniform uimage2DArray target;

void main() { imageStore(target, ivec3(gl_GlobalInvocationID), bits); }
