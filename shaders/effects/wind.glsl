// Bends a plant from its origin up. Each object's place gives it a phase of its own, so gusts roll over a field.
#param vec3 direction = 1 0 0 // In the world.
#param float strength = 0.2 // Metres that the top moves at most.
#param float height = 1 // Metres from the origin to the top.
#param float speed = 0.5 // Gusts a second.
#param float phase = 0 // In cycles, added to the object's own.
#margin strength

#hook vertex
vec3 along = safe_normalize(params.direction);
float cycle = params.speed * globals.time + params.phase - 0.15 * dot(object.origin, along) + noise(1.7 * object.origin);
float gust = params.strength * (0.5 + 0.35 * sin(2.0 * PI * cycle) + 0.15 * sin(6.0 * PI * cycle + 1.0));
float height = max(params.height, 1e-6);
float up = saturate((v.position.y - object.origin.y) / height);
v.position += along * gust * up * up;
v.normal.y -= dot(v.normal, along) * gust * 2.0 * up / height;
