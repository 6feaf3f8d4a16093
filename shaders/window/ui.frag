// UI triangles: a texture times a vertex colour. Both stay sRGB-encoded, as the window shows them.
layout(binding = 0) uniform sampler2D image;

in vec2 uv;
in vec4 tint;
layout(location = 0) out vec4 out_color;

void main() { out_color = tint * texture(image, uv); }
