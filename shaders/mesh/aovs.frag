// The AOVs of a surface that is drawn forward.
#include "mesh/point_from_varyings.glsl"
#include "mesh/surface.glsl"
#include "mesh/aovs.glsl"

void main() {
    read_varyings();
    Surface s = surface();
    clip(s);
#ifdef TESSELLATED
    write_aovs(s, point.triangle);
#else
    write_aovs(s, gl_PrimitiveID);
#endif
}
