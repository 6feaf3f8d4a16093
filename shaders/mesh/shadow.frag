// Depth alone, as a light sees it. What lets light through covers only that share of the texels.
#include "mesh/point_from_varyings.glsl"
#include "mesh/surface.glsl"

void main() {
    read_varyings();
    Surface s = surface();
    clip(s);
#ifdef LOBE_VOLUME
    s.base_color.rgb *= s.attenuation;
#endif
#ifdef LOBE_TRANSMISSION
    s.base_color.a *= 1.0 - s.transmission * (1.0 - s.metallic) * dot(s.base_color.rgb, vec3(1.0 / 3.0));
#endif
#ifdef DITHERS_SHADOW
    if (s.base_color.a <= dither_threshold()) discard;
#endif
}
