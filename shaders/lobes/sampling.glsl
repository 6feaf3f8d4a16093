// What the lobes' sample and pdf functions share.

struct LobeSample {
    vec3 direction;
    vec3 weight; // eval over pdf.
    float pdf;   // For each steradian. 0 for a direction that eval does not cover, such as a mirror's.
    bool transmits;
};

LobeSample lobe_sample(vec3 direction, vec3 value, float pdf, bool transmits) {
    return LobeSample(direction, pdf > 0.0 ? value / pdf : vec3(0.0), pdf, transmits);
}

vec3 sample_cosine(vec3 normal, vec2 numbers) {
    return basis_around(normal) * vec3(sqrt(numbers.y) * on_circle(numbers.x), sqrt(1.0 - numbers.y));
}

// GGX microfacets. The columns of `axes` are the directions of the two alphas, and the normal.
struct Microfacets {
    mat3 axes;
    vec2 alphas;
};

Microfacets round_microfacets(vec3 normal, float roughness) { return Microfacets(basis_around(normal), vec2(roughness * roughness)); }

// A microfacet's normal, as likely as it is visible. Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps", 2023.
vec3 sample_visible_normal(Microfacets m, vec3 to_eye, vec2 numbers) {
    vec3 stretch = vec3(m.alphas, 1.0);
    vec3 view = normalize(to_eye * m.axes * stretch);
    float z = mix(1.0, -view.z, numbers.y);
    return m.axes * safe_normalize((vec3(sqrt(saturate(1.0 - z * z)) * on_circle(numbers.x), z) + view) * stretch);
}

// Its density for each steradian: D(h) G1(v) (v.h) / (n.v).
float pdf_visible_normal(Microfacets m, vec3 to_eye, vec3 h) {
    vec3 view = to_eye * m.axes;
    vec3 slope = h * m.axes / vec3(m.alphas, 1.0);
    float distribution = 1.0 / max(PI * m.alphas.x * m.alphas.y * square(dot(slope, slope)), 1e-20);
    float projected_area = 0.5 * (view.z + length(view * vec3(m.alphas, 1.0)));
    return slope.z > 0.0 ? distribution * saturate(dot(to_eye, h)) / max(projected_area, 1e-12) : 0.0;
}

vec3 sample_reflection(Microfacets m, vec3 to_eye, vec2 numbers) { return reflect(-to_eye, sample_visible_normal(m, to_eye, numbers)); }

float pdf_reflection(Microfacets m, vec3 to_eye, vec3 to_light) {
    vec3 h = safe_normalize(to_eye + to_light);
    return pdf_visible_normal(m, to_eye, h) / max(4.0 * dot(to_eye, h), 1e-12);
}
