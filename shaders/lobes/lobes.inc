// The lobes of this surface. The includer defines LOBE(name).
LOBE(diffuse)
LOBE(specular)
#ifdef LOBE_DIFFUSE_TRANSMISSION
LOBE(translucent)
#endif
#ifdef LOBE_TRANSMISSION
LOBE(thin_wall)
#endif
#ifdef REFRACTS
LOBE(glass)
#endif
#ifdef LOBE_SHEEN
LOBE(sheen)
#endif
#ifdef LOBE_CLEARCOAT
LOBE(clearcoat)
#endif
