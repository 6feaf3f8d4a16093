// The material at a hit. A compute shader lacks some of what a material's hooks may name, and this stands in for it.
#ifdef DEFERRED
#include "mesh/point_from_fragment.glsl"
#else
#include "mesh/point_from_hit.glsl"
#endif

bool is_clipped = false;
#define discard is_clipped = true

#ifdef HAS_EFFECTS
#define gl_FragCoord vec4(point.pixel, 0.0, 1.0)
#define gl_FrontFacing point.is_front
float finest_texture(sampler2DArrayShadow map, vec4 place) { return texture(map, place); }
#define texture finest_texture
vec4 finest_texture(sampler2D map, vec2 uv) { return textureLod(map, uv, 0.0); }
vec4 finest_texture(sampler2D map, vec2 uv, float bias) { return textureLod(map, uv, 0.0); }

// Derivatives by finite differences: the surface hooks first run one step along x and one along y, and each call of dFdx()
// and its kin notes its argument. In the other hooks a derivative is 0.
const int MAX_DERIVATIVES = 32;
const int AT_THE_POINT = 2;
vec4 noted[2 * MAX_DERIVATIVES];
int derivative_run = 3; // 0 or 1 for a step along x or y, AT_THE_POINT, or 3 outside the surface hooks.
int derivative_count;

mat2x4 differences(vec4 value) {
    int i = 2 * (derivative_count++ % MAX_DERIVATIVES);
    if (derivative_run < AT_THE_POINT) noted[i + derivative_run] = value;
    return derivative_run == AT_THE_POINT ? mat2x4(noted[i] - value, noted[i + 1] - value) : mat2x4(0.0);
}

#define DEFINE_DERIVATIVES(type, padding) type hit_dFdx(type x) { return type(differences(vec4(padding))[0]); } type hit_dFdy(type x) { return type(differences(vec4(padding))[1]); } type hit_fwidth(type x) { return abs(hit_dFdx(x)) + abs(hit_dFdy(x)); }
DEFINE_DERIVATIVES(float, x)
DEFINE_DERIVATIVES(vec2, x.xyxy)
DEFINE_DERIVATIVES(vec3, x.xyzx)
DEFINE_DERIVATIVES(vec4, x)
#define dFdx hit_dFdx
#define dFdy hit_dFdy
#define fwidth hit_fwidth
#define dFdxFine hit_dFdx
#define dFdyFine hit_dFdy
#define fwidthFine hit_fwidth
#define dFdxCoarse hit_dFdx
#define dFdyCoarse hit_dFdy
#define fwidthCoarse hit_fwidth
#endif

#include "mesh/surface.glsl"
#ifdef HAS_EFFECTS
#ifdef LIT
#include "mesh/optional_environment.glsl"
#endif
#endif

#ifdef TAKES_DERIVATIVES
Surface run_surface(int run, vec2 steps) {
    SurfacePoint own = point;
    step_point(steps);
    derivative_run = run;
    derivative_count = 0;
    is_clipped = false;
    Surface s = surface();
    point = own;
    derivative_run = 3;
    return s;
}
#endif

// The surface after clip(). Its alpha is the share of rays that stop here, and so 0 where it is clipped.
Surface hit_surface() {
#ifdef TAKES_DERIVATIVES
    run_surface(0, vec2(1.0, 0.0));
    run_surface(1, vec2(0.0, 1.0));
    Surface s = run_surface(AT_THE_POINT, vec2(0.0));
#else
    Surface s = surface();
#endif
    clip(s);
    if (is_clipped) s.base_color.a = 0.0;
    return s;
}

// A surface emits on the sides that are not culled.
bool emits_this_way() { return !has(geometry.flags, point.is_front ? INSTANCE_CULLS_FRONT : INSTANCE_CULLS_BACK); }
