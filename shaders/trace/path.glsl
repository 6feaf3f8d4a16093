// The path that this thread works on, and what ends or continues its ray.
#include "common/frame.glsl"
#include "trace/queue.glsl"
#include "trace/sampler.glsl"

int path;
Ray ray;
PathResult result; // Each shader stores the members that it may have changed.

void begin_path() {
    path = this_item();
    ray = load_ray(path);
    result = load_result(path);
    begin_sampling(path);
}

int bounce() { return int(ray.flags >> BOUNCE_SHIFT & 255u); }
vec2 random(uint use) { return random_pair(use, ray.flags >> BOUNCE_SHIFT); }

// Veach's power heuristic: the weight of a light's sample, where a lobe could have found the same direction.
float light_weight(float light_pdf, float lobe_pdf) { return light_pdf > 0.0 ? 1.0 / (1.0 + square(min(lobe_pdf / light_pdf, 1e15))) : 0.0; }

void end_path() { ray.t_max = 0.0; }

// The ray goes on to whatever lies behind the hit.
void pass_through(Hit hit) {
    ray.t_min = hit.t;
    ray.last_instance = hit.instance;
    ray.flags += 1u << LAYER_SHIFT;
}

// A camera ray first goes through all its layers, so that coverage, emission and the guides have no noise. Until then its
// throughput holds the share of it that is left, and the weight of the lit layers so far.
bool is_layered() { return has(ray.flags, INSTANCE_CAMERA) && !has(ray.flags, PATH_HAS_FIRST_HIT); }
#define layers_left ray.throughput.x
#define layers_weight ray.throughput.y

void take_first_hit() {
    ray.throughput = vec3(layers_weight);
    ray.flags |= PATH_HAS_FIRST_HIT;
}

// After the last layer, the ray is traced again to the lit one that it chose, if there is any.
void return_to_first_hit() {
    vec2 first = result.first_hit.xy;
    ray.t_min = first.x;
    ray.last_instance = int(first.y) + 1;
    if (layers_weight == 0.0) end_path();
    take_first_hit();
}
