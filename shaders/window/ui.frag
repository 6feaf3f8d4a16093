// All is in sRGB here, as the window shows it.
layout(binding = 0) uniform sampler2D image;

in vec2 uv;
in vec4 tint;
layout(location = 0) out vec4 out_color;

void main() { out_color = tint * texture(image, uv); }
