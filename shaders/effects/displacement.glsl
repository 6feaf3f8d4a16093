// Moves each vertex along its normal by a map. A TessellationAttrib gives a coarse mesh the vertices for that.
#param texture map = 0 0 0 1 // In red.
#param float height = 0.1 // Metres, from black to white.
#param float level = 0 // The value, from 0 to 1, that stays where it is.
#margin height

#hook functions
float height_at(vec2 uv) { return (texture(params.map, uv).r - saturate(params.level)) * params.height; }

#hook vertex
v.position += v.normal * height_at(v.uv);

#hook surface
vec2 reach = max(1.0 / vec2(textureSize(params.map, 0)), fwidth(s.uv));
vec2 slope = vec2(height_at(s.uv + vec2(reach.x, 0.0)) - height_at(s.uv - vec2(reach.x, 0.0)),
                  height_at(s.uv + vec2(0.0, reach.y)) - height_at(s.uv - vec2(0.0, reach.y))) / (2.0 * reach);
vec2 rise = slope * mat2(dFdx(s.uv), dFdy(s.uv));
#ifdef HAS_NORMALS
s.normal = bumped_normal(s.normal, rise);
s.smooth_normal = bumped_normal(s.smooth_normal, rise);
#endif
