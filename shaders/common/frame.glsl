// What all shaders of a frame share. uniforms.hpp has the C++ side.
//
// Positions are relative to the eye, along the world's axes, so that they are as precise far from
// the origin as near it.

#include "common/math.glsl"

// See lens.glsl.
struct Lens {
    vec4 k[3];
    mat3 untilt;
    int model;
    float limit;
};

layout(std140, binding = 0) uniform FrameBlock {
    vec2 environment_turn;  // Cosine and sine of its rotation.
    float environment_gain; // From the filtered environment's texels to nits.
    int environment_size;   // The side of its sharpest level.
    ivec3 light_counts;     // Directional, point and spot, which lie in that order.
    int light_row;
    float sky_gain;
    float time;
    bool writes_display;    // See finish.glsl.
    int first_view;
    vec2 pixel_size;        // On a screen that runs from -1 to 1.
    float shadow_strength;
    float shadow_bias;
    bool shows_sky;
    float sky_blur;
    float bloom;
    bool pre_exposed;       // Whether the linear targets hold half floats: nits times the exposure.
    int stack_stride;       // The rows of each scene of a stack.
    bool has_nearer_layer;  // These three are for depth peeling. See layers.glsl and peel.frag.
    bool has_farther_layer;
    bool keeps_solid_parts;
    mat3 sun_directions;    // The environment's small lights, which its diffuse level leaves out.
    mat3 sun_diffuse;
    vec3 cascade_centre;
    float cascade_radius;   // The radius of the smallest shadow cascade, in metres.
    float occlusion_reach;  // Metres, or 0 for a share of the picture's height.
    float label_alpha;      // The least alpha at which a surface counts in the AOVs.
    vec4 photo_window;      // The scale and the offset from pixels to the background photograph's UVs.
    Lens lenses[MAX_LENSES];
} frame;

// Far past display white under every tone mapping, and leaves half floats room to add.
const float MAX_PRE_EXPOSED = 4096.0;

struct View {
    mat4 to_clip;
    vec3 eye;
    float perspective; // 0 if orthographic, 1 for a pinhole, and else 2 plus the number of its lens.
    vec3 back;
    float exposure;
    vec4 background; // Linear, with straight alpha.
    vec2 sky_turn;   // These three are for a stack of scenes, in which each view has its own.
    float sky_scale;
    int scene;
};

layout(std140, binding = 1) uniform ViewBlock { View views[MAX_VIEWS]; };

#ifdef STACKED
int stacked_view; // The front end sets it.
vec2 environment_turn() { return views[stacked_view].sky_turn; }
float environment_scale() { return views[stacked_view].sky_scale; }
#else
vec2 environment_turn() { return frame.environment_turn; }
float environment_scale() { return 1.0; }
#endif

// A direction in the world, as the unrotated environment has it.
vec3 to_environment(vec3 d) {
    vec2 turn = environment_turn();
    return vec3(d.x * turn.x - d.z * turn.y, d.y, d.x * turn.y + d.z * turn.x);
}

// The rotated grid of 4x MSAA, from the pixel's top left corner.
vec2 msaa_position(int number) { return vec2(0x2031 >> 4 * number & 3, number) * 0.25 + 0.125; }

// The mean position of the samples that have a bit set.
vec2 msaa_centroid(uint samples) {
    vec4 shares = vec4(uvec4(samples) >> uvec4(0, 1, 2, 3) & 1u);
    mat4x2 positions = mat4x2(msaa_position(0), msaa_position(1), msaa_position(2), msaa_position(3));
    return (samples & 15u) == 0u ? vec2(0.5) : positions * shares / dot(shares, vec4(1.0));
}

// Converts pixels from the picture's top left corner to normalised device coordinates.
vec2 to_screen(vec2 pixel) { return (pixel * frame.pixel_size - 1.0) * vec2(1.0, -1.0); }

// How many metres the picture spans from top to bottom, at that distance along the view's axis.
float view_height(View view, float depth) {
    return 2.0 * (view.perspective > 0.0 ? depth : 1.0) / length(cross(transpose(view.to_clip)[1].xyz, view.back));
}

// The camera's own axes in the world: right, up and back.
mat3 view_axes(View view) {
    vec3 right = normalize(cross(transpose(view.to_clip)[1].xyz, view.back));
    return mat3(right, cross(view.back, right), view.back);
}

float distance_along_ray(View view, vec3 position) { return view.perspective > 0.0 ? length(position) : -dot(position, view.back); }

// The two planes that meet in the ray through a point of the screen, which runs from -1 to 1 with y up.
void ray_planes(View view, vec2 screen, out vec4 across, out vec4 down) {
    mat4 rows = transpose(view.to_clip);
    across = rows[0] - screen.x * rows[3];
    down = rows[1] - screen.y * rows[3];
}

// How far glass of this roughness can show what lies straight behind it. Frosted glass would blur that, so it shows the
// environment.
float sharpness_of_glass(float roughness) { return 1.0 - smoothstep(0.2, 0.4, roughness); }

// How far it lets a transparent background through.
float glass_clarity(View view, float roughness) { return frame.shows_sky || view.background.a > 0.0 ? 0.0 : sharpness_of_glass(roughness); }

// The alpha of glass that lets `clear` of a transparent background through. With straight alpha, a reflection of that
// exposed colour can show only by covering as much.
float glass_alpha(float alpha, float clear, vec3 exposed) { return max(alpha - clear, min(alpha, max_component(exposed))); }

vec3 toward_eye(View view, vec3 position) { return safe_normalize(view.perspective > 0.0 ? -position : view.back); }
