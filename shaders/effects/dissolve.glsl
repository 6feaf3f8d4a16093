// Eats the surface away along noise that is fixed to the mesh, with a glowing edge.
#param float amount = 0.5 // From whole, at 0, to gone, at 1.
#param float density = 8 // Holes in each of the mesh's units.
#param float edge = 0.05 // Its width, as a share of `amount`.
#param vec3 edge_color = 4 1 0.2 // In nits.

#hook functions
float left;

#hook surface
vec3 p = s.local_position * params.density;
left = 0.001 + 0.998 * smoothstep(0.1, 0.9, 0.7 * noise(p) + 0.3 * noise(2.3 * p)) - params.amount;
s.emission += params.edge_color * saturate(1.0 - left / max(params.edge, 1e-6)) * saturate(50.0 * params.amount);

#hook clip
if (left < 0.0) discard;
