// Fine bumps, roughness and tint, projected in the world, so that one effect on the scene serves every surface.
// Bumps that are too far away to see become roughness.
#param texture field = detail_field // A normal's x and y, and variations of roughness and tint about one half.
#param float density = 2 // Repeats a metre.
#param float normal = 0.5 // The strength of the bumps.
#param float roughness = 0.3 // The strength of its variation.
#param float tint = 0.3 // The strength of the colour's variation.
#param float fade = 20 // Metres from the eye at which it is gone.

#hook surface
vec3 p = s.position * params.density;
vec3 weights = s.smooth_normal * s.smooth_normal;
weights = weights * weights / max(dot(weights, weights), 1e-9);
vec4 x = texture(params.field, vec2(p.z, -p.y)) * 2.0 - 1.0;
vec4 y = texture(params.field, vec2(p.x, p.z)) * 2.0 - 1.0;
vec4 z = texture(params.field, vec2(p.x, -p.y)) * 2.0 - 1.0;
vec3 tilt = mat3(0.0, x.y, x.x, y.x, 0.0, -y.y, z.x, z.y, 0.0) * weights;
vec2 variation = mat3x2(x.ba, y.ba, z.ba) * weights;

float near = 1.0 - smoothstep(0.5, 1.0, distance(s.position, globals.eye) / max(params.fade, 1e-9));
s.normal = safe_normalize(s.normal + (tilt - s.normal * dot(s.normal, tilt)) * params.normal * near);
s.base_color.rgb *= max(1.0 + variation.y * params.tint * near, 0.0);
// Variances of slope add, and GGX's is the roughness to the fourth (Toksvig, "Mipmapping Normal Maps", 2005).
float rough = saturate(s.roughness + variation.x * params.roughness * near);
s.roughness = sqrt(sqrt(saturate(square(rough * rough) + 0.15 * square(params.normal) * (1.0 - near * near))));
