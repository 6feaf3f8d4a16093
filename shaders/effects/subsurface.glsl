// Light wraps past the terminator, as in skin or wax, and keeps its energy. McAuley, "Energy-Conserving Wrapped
// Diffuse", 2011.
#param float wrap = 0.5 // From 0 to 1.
#param vec3 color = 1 0.4 0.3 // How far each colour wraps, as a share of that.

#hook light
float facing = dot(s.normal, l.direction);
vec3 wrap = clamp(params.wrap * params.color, 0.0, 1.0);
response += brdf.diffuse / PI * (max(facing + wrap, 0.0) / ((1.0 + wrap) * (1.0 + wrap)) - saturate(facing));
l.visibility = mix(1.0, l.visibility, smoothstep(0.0, 0.3, facing)); // It must not shadow itself there.
