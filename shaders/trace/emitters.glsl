// Emissive triangles, and a tree that chooses among them by their likely contribution (after Conty Estevez and Kulla,
// "Importance Sampling of Many Lights with Adaptive Tree Splitting", 2018). light_tree.cpp writes the table.
//
// A triangle that emits unevenly is subdivided into patches, and a light sample takes its patch to have its mean emission
// everywhere. A ray that hits the patch adds the true emission, less the share of the mean that the light sample has
// brought. The mean is thus a control variate.
layout(binding = EMITTERS_UNIT) uniform usamplerBuffer emitters;

ivec4 emitter_ints(int row) { return ivec4(texelFetch(emitters, row)); }
vec4 emitter_floats(int row) { return uintBitsToFloat(texelFetch(emitters, row)); }

// An estimate of the lux that a cluster sends to this point. It is 0 only if the true value is. Without a normal, the
// surface takes light from both sides.
float cluster_importance(int row, vec3 normal) {
    vec3 offset = CLUSTER_CENTRE(row) - geometry.position;
    float radius = CLUSTER_RADIUS(row);
    float distance2 = max(dot(offset, offset), 1e-30);
    vec3 toward = offset * inversesqrt(distance2);
    float slack = radius * inversesqrt(distance2);
    float directed = length(CLUSTER_DIRECTED_POWER(row));
    float intensity = CLUSTER_UNDIRECTED_POWER(row) + clamp(directed * slack - dot(CLUSTER_DIRECTED_POWER(row), toward), 0.0, directed);
    float facing = normal == vec3(0.0) ? 1.0 : saturate(dot(normal, toward) + slack);
    return intensity * facing / (distance2 + 0.5 * radius * radius);
}

// The density of light samples that MIS goes by. It need not be the true one, only the same for both kinds of sample: it is
// the ideal one, unless even choosing this triangle every time would not reach that.
float emitter_mis_pdf(vec3 emission, float total, float triangle_pdf) { return total > 0.0 ? min(average(emission) / total, triangle_pdf) : 0.0; }

// The density for each steradian of points that are spread evenly over a triangle.
float triangle_pdf(float dist, float area, float cosine) { return dist * dist / max(area * abs(cosine), 1e-30); }

struct EmitterSample {
    vec3 target; // Just in front of the triangle.
    vec3 direction;
    vec3 nits;
    float pdf;
    float total; // The estimate of the lux from all emitters.
    float mis_pdf;
    bool casts;
};

// Walks from the root to a triangle, and returns its row. A node is two clusters, and then the rows of what they stand
// for, which are complemented for a triangle.
int choose_emitter(vec3 normal, inout float number, out float chance, out float total) {
    int row = 0;
    chance = 1.0;
    total = 0.0;
    do {
        vec2 importance = vec2(cluster_importance(row, normal), cluster_importance(row + CLUSTER_ROWS, normal));
        float sum = importance.x + importance.y;
        total = row == 0 ? sum : total;
        vec2 chances = importance / max(sum, 1e-36);
        bool is_first = choose(number, chances.x);
        chance *= is_first ? chances.x : chances.y;
        ivec2 children = emitter_ints(row + 2 * CLUSTER_ROWS).xy;
        row = is_first ? children.x : children.y;
    } while (row > 0);
    return ~row;
}

EmitterSample sample_emitters(vec3 normal, vec2 numbers) {
    EmitterSample found;
    float chance;
    int row = choose_emitter(normal, numbers.x, chance, found.total);
    vec3 a = EMITTER_A(row);
    vec3 b = EMITTER_B(row) - a;
    vec3 c = EMITTER_C(row) - a;
    vec3 place = a + sqrt(numbers.x) * mix(b, c, numbers.y);
    vec3 front = safe_normalize(cross(b, c));
    float dist = distance(place, geometry.position);
    found.direction = safe_normalize(place - geometry.position);
    float cosine = -dot(front, found.direction);
    uint flags = uint(EMITTER_FLAGS(row));
    bool is_culled = has(flags, cosine > 0.0 ? INSTANCE_CULLS_FRONT : INSTANCE_CULLS_BACK);
    found.nits = is_culled ? vec3(0.0) : emitter_floats(EMITTER_EMISSION_ROW(row)).rgb;
    found.target = place + front * sign(cosine) * 4e-6 * (dist + max_component(abs(a) + abs(b) + abs(c)));
    float on_triangle = triangle_pdf(dist, 0.5 * dot(front, cross(b, c)), cosine);
    found.pdf = chance * on_triangle;
    found.mis_pdf = emitter_mis_pdf(found.nits, found.total, on_triangle);
    found.casts = has(flags, INSTANCE_CASTS);
    return found;
}

// The number of a triangle's patch. They lie in rows along the second barycentric coordinate, and point up and down in turn.
int patch_at(vec2 barycentrics, int cuts) {
    vec2 place = barycentrics * float(cuts);
    int v = clamp(int(place.y), 0, cuts - 1);
    int u = clamp(int(place.x), 0, cuts - 1 - v);
    return v * (2 * cuts - v) + 2 * u + int(u + v + 1 < cuts && place.x + place.y > float(u + v + 1));
}

// The nits of this hit that the light sample at the ray's origin has brought already.
vec3 sampled_emission(Hit hit) {
    int first = HIT_INSTANCE_FIRST_EMISSION(geometry.record);
    if (first < 0 || ray.pdf == 0.0 || !emits_this_way()) return vec3(0.0);
    int cuts = int(emitter_floats(first).w);
    vec3 mean = emitter_floats(first + hit.triangle * cuts * cuts + patch_at(hit.barycentrics, cuts)).rgb;
    float area = geometry.area / float(cuts * cuts);
    float pdf = emitter_mis_pdf(mean, ray.emitter_total, triangle_pdf(hit.t, area, dot(point.face_normal, ray.direction)));
    return mean * light_weight(pdf, ray.pdf);
}
