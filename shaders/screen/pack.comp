// Lays the first layers of a target into a buffer, row by row, with no padding.
layout(local_size_x = 32, local_size_y = 8) in;

layout(location = 0) uniform ivec2 layout_of; // The first word, and the words of each pixel.
layout(binding = FIRST_MAP_UNIT) uniform usampler2DArray target;
layout(std430, binding = 0) writeonly buffer Packed { uint words[]; };

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    ivec2 size = textureSize(target, 0).xy;
    if (any(greaterThanEqual(texel.xy, size))) return;
    uvec4 bits = texelFetch(target, texel, 0);
    int first = layout_of.x + ((texel.z * size.y + texel.y) * size.x + texel.x) * layout_of.y;
    for (int i = 0; i < layout_of.y; ++i) words[first + i] = bits[i];
}
