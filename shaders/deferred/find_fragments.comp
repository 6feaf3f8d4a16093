// Traces the samples of each pixel, and merges those that lie on one continuous surface. fragment_list.hpp gives the rule.
// Each sample has a thread, and a group is a square of pixels. `range` starts with the first view and the first row.
#include "deferred/camera_rays.glsl"

struct Sample {
    int instance;
    int triangle;
    float t;
    ivec3 vertices;
    bool clips;
};

bool continues(Sample a, Sample b) {
    if (a.instance != b.instance || a.instance < 0) return a.instance == b.instance;
    return !a.clips && (any(equal(a.vertices, b.vertices)) || any(equal(a.vertices, b.vertices.yzx)) || any(equal(a.vertices, b.vertices.zxy)));
}

bool has_same_triangle(Sample a, Sample b) { return a.instance == b.instance && a.triangle == b.triangle; }

#ifdef ANTI_ALIASED
const int TILE_SIDE = 4;

shared Sample samples[QUEUE_GROUP_SIZE];

// The mask of the samples that merge into this sample's fragment, or 0 if it merges into another's.
uint merge(Sample own, int number) {
    int base = int(gl_LocalInvocationIndex) - number;
    samples[base + number] = own;
    barrier();
    bool is_second_most = has_same_triangle(samples[base + 1], samples[base + 2]) || has_same_triangle(samples[base + 1], samples[base + 3]);
    int first = is_second_most ? 1 : has_same_triangle(samples[base + 2], samples[base + 3]) ? 2 : 0;
    uint left = 15u;
    uint led = 0u;
    for (int turn = 0; turn < 4 && has(left, 1u << number); ++turn) {
        int leader = first ^ turn;
        if (!has(left, 1u << leader)) continue;
        Sample head = samples[base + leader];
        uint same = 0u;
        uint near = 0u;
        for (int i = 0; i < 4; ++i) {
            same |= uint(has_same_triangle(head, samples[base + i])) << i;
            near |= uint(continues(head, samples[base + i])) << i;
        }
        near &= left & ~(1u << leader);
        uint mask = ((same & near) == 0u ? 0u : near) | 1u << leader;
        left &= ~mask;
        led = leader == number ? mask : 0u;
    }
    return led;
}
#else
const int TILE_SIDE = 8;

uint merge(Sample own, int number) { return 1u; }
#endif

layout(location = 2) uniform int end_row;

void main() {
    int number = int(gl_LocalInvocationIndex) % SAMPLE_COUNT;
    int pixel = int(gl_LocalInvocationIndex) / SAMPLE_COUNT;
    ivec3 texel = ivec3(gl_WorkGroupID) * ivec3(TILE_SIDE, TILE_SIDE, 1) + ivec3(pixel % TILE_SIDE, pixel / TILE_SIDE + range.y, range.x);
    bool is_inside = texel.x < trace.size.x && texel.y < end_row;
    Sample own = Sample(NO_HIT, 0, 0.0, ivec3(0), false);
    if (is_inside) {
        Hit hit = trace_sample(texel, number, Hit(vec2(0.0), 0, 0, 0.0));
        if (hit.instance >= 0) own = Sample(hit.instance, hit.triangle, hit.t, vertices_of_hit(), has(uint(instance_links(hit.instance).y), INSTANCE_CLIPS));
    }
    uint mask = merge(own, number);
    bool leads = is_inside && mask != 0u && needs_fragment(own.instance);
    int place = reserve_fragments(int(leads));
    if (leads) store_fragment(place, Fragment(texel, mask, number, own.instance, own.triangle, own.t));
}
