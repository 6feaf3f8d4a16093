// Darkens creases under all light, and lets the occlusion map dim direct light too.
#param texture map = 1 1 1 1 // In red. Black is a crease.
#param float strength = 1 // Of that map.
#param float direct_occlusion = 1 // How far the material's occlusion applies to lights.

#hook functions
float occlusion;
float open;

#hook surface
open = mix(1.0, texture(params.map, s.uv).r, params.strength);
occlusion = s.occlusion;
s.occlusion *= open;

#hook light
response *= open * mix(1.0, occlusion, params.direct_occlusion);
