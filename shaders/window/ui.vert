// Flat triangles, placed in pixels from the window's top left.
layout(location = 0) uniform vec2 window_size;

layout(location = 0) in vec2 in_position;
layout(location = 1) in vec2 in_uv;
layout(location = 2) in vec4 in_tint;

out vec2 uv;
out vec4 tint;

void main() {
    uv = in_uv;
    tint = in_tint;
    gl_Position = vec4((in_position / window_size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}
