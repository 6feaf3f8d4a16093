// One triangle that covers the target at the far plane. Each instance is one view.
#ifdef MULTI_VIEW
#extension GL_ARB_shader_viewport_layer_array : require
#endif
#include "common/frame.glsl"

out vec2 screen_position; // From -1 to 1.
flat out int view_index;

void main() {
    screen_position = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    view_index = frame.first_view + gl_InstanceID;
#ifdef MULTI_VIEW
    gl_Layer = view_index;
#endif
    gl_Position = vec4(screen_position, 0.0, 1.0);
}
