const float PI = 3.14159265359;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float pow5(float x) { return square(x * x) * x; }
float max_component(vec3 v) { return max(v.x, max(v.y, v.z)); }

// Zero stays zero, where normalize() would give NaN.
vec3 safe_normalize(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

