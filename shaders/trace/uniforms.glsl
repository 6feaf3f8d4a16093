// What all the shaders of one wave of paths share. ray_records.hpp has the C++ side.
//
// Rays are in the world less the anchor, a point among the scene's instances, which keeps them precise far from the origin.
layout(std140, binding = TRACE_BLOCK) uniform TraceBlock {
    vec3 anchor;
    int sky_levels;
    vec3 eye; // Relative to the anchor.
    uint seed;
    vec3 casters_centre; // Relative to the anchor.
    float softness;      // The tangent of half a light's angular width.
    ivec2 size;          // The picture's size in pixels.
    int first_pixel;     // A wave has `wave_samples` paths for each pixel from this one on.
    int wave_samples;
    int first_sample;
    int passes;
    int bounces;
    float min_roughness; // Path regularisation: the least roughness after a rough bounce.
    float aperture;
    float focus_distance;
    vec2 pixel_cone; // A pixel's width at the eye, and its growth for each metre.
    uint cache_size; // The entries of the radiance cache: a power of two, or 0.
    bool trains_cache;
    int first_fragment; // The fragments whose shadow rays are in the wave. Each light has a run of that many rays.
    int fragment_count;
} trace;
