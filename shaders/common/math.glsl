const float PI = 3.14159265359;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float pow5(float x) { return square(x * x) * x; }
float max_component(vec3 v) { return max(v.x, max(v.y, v.z)); }
float min_component(vec3 v) { return min(v.x, min(v.y, v.z)); }
float average(vec3 v) { return dot(v, vec3(1.0 / 3.0)); }

// Zero stays zero, where normalize() would give NaN.
vec3 safe_normalize(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

// Columns: two tangents, and the unit vector itself. Duff et al., "Building an Orthonormal Basis, Revisited", 2017.
mat3 basis_around(vec3 n) {
    float pole = n.z < 0.0 ? -1.0 : 1.0;
    vec2 lean = -n.xy / (pole + n.z);
    return mat3(1.0 + pole * n.x * lean.x, pole * n.y * lean.x, -pole * n.x, n.x * lean.y, pole + n.y * lean.y, -n.y, n);
}

// A point on the unit circle, for a share of a full turn.
vec2 on_circle(float share) { return vec2(cos(2.0 * PI * share), sin(2.0 * PI * share)); }
