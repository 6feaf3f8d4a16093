// Cartoon shading: each light falls in flat bands, with one hard highlight.
#param int bands = 3 // Of light, besides the dark side.
#param float highlight = 0.3 // Its brightness, as a share of white.
#param float highlight_size = 12 // Degrees.
#param float ambient = 0.3 // The share of the environment's light that is kept.

#hook surface
s.f0 = vec3(0.0);
s.f90 = s.metallic = 0.0;
s.occlusion *= params.ambient;

#hook light
float bands = float(max(params.bands, 1));
float level = ceil(saturate(dot(s.normal, l.direction)) * bands) / bands;
float spot = step(cos(radians(params.highlight_size)), dot(s.normal, safe_normalize(l.direction + s.to_eye)));
response = (brdf.diffuse * level + params.highlight * spot * sign(level)) / PI;
l.visibility = step(0.5, l.visibility);
