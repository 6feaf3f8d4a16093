// The geometry at the point that is shaded. surface(), clip(), the BRDF and all hooks read this, and nothing else of the
// pipeline, so it does not matter to them how the point was found. A front end fills it.
//
// It has every member of varyings.inc. A smooth one also has its derivatives: position_dx and position_dy are how
// position changes from one pixel to the next.
#define SMOOTH(type, name) type name, name##_dx, name##_dy;
#define FLAT(type, name) type name;
struct SurfacePoint {
#include "mesh/varyings.inc"
    vec3 to_eye;
    vec3 face_normal; // The triangle's own, on the side that is seen.
    bool is_front;    // Whether that is the triangle's front.
    vec2 pixel;       // From the picture's top left corner.
} point;
#undef SMOOTH
#undef FLAT

#include "mesh/point.glsl"

float side() { return point.is_front ? 1.0 : -1.0; }
