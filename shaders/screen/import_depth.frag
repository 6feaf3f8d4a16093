// Starts from the application's depth, whose rows run upward and which is not reversed.
layout(binding = SCENE_DEPTH_UNIT) uniform sampler2D external_depth;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.x, float(textureSize(external_depth, 0).y) - gl_FragCoord.y);
    gl_FragDepth = 1.0 - texelFetch(external_depth, texel, 0).x;
}
