// The rays that have met nothing.
#include "mesh/optional_environment.glsl"
#include "trace/sky.glsl"

void main() {
    if (!has_item()) return;
    begin_path();
    vec3 nits = escaped_light();
    if (!is_layered()) {
        let_background_through();
        results[path].radiance.rgb = result.radiance.rgb + ray.throughput * nits;
        if (has(ray.flags, PATH_IS_GUIDE)) results[path].albedo.rgb = result.albedo.rgb + ray.throughput;
        rays[path].t_max = 0.0;
        return;
    }
#ifdef HAS_ENVIRONMENT
    if (frame.shows_sky) {
        nits = frame.sky_blur > 0.0 ? environment_specular(ray.direction, frame.sky_blur) : nits;
        results[path].direct = result.direct + vec4(nits, 1.0) * layers_left;
    }
#endif
    return_to_first_hit();
    rays[path].t_min = ray.t_min;
    rays[path].t_max = ray.t_max;
    rays[path].throughput = ray.throughput;
    rays[path].flags = ray.flags;
    rays[path].last_instance = ray.last_instance;
}
