// The depth of a see-through surface: of its solid parts, which hide what lies behind them, or of its next layer.
#include "mesh/layers.glsl"
#include "mesh/surface.glsl"

void main() {
    read_varyings();
    Surface s = surface();
    int samples = samples_in_layer();
    clip(s);
#ifndef HAS_EFFECTS
    // Only a finish hook could change the alpha from here on.
    if (s.base_color.a <= (frame.keeps_solid_parts ? 0.999 : 0.0)) discard;
#endif
    keep_samples(samples);
}
