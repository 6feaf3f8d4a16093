// What the material is at one point. Surface hooks may change any of it.
struct Surface {
    vec4 base_color;
    float metallic;
    float roughness; // Perceptual.
    vec3 f0;         // The dielectric's reflectance, head on and at grazing angles.
    float f90;
    vec3 emission;   // Nits.
    float occlusion;
    vec3 normal;
    vec3 tangent_normal;
    vec3 smooth_normal; // Before the normal map.
#ifdef HAS_EFFECTS
    POINT_FIELDS
#endif
#ifdef LOBE_CLEARCOAT
    float clearcoat;
    float clearcoat_roughness;
    vec3 clearcoat_normal;
#endif
#ifdef LOBE_SHEEN
    vec3 sheen_color;
    float sheen_roughness;
#endif
#ifdef LOBE_TRANSMISSION
    float transmission;
#endif
#ifdef LOBE_VOLUME
    float thickness;  // Metres.
    vec3 attenuation; // The share of light that is left after `thickness`.
#endif
#ifdef LOBE_IRIDESCENCE
    float iridescence;
    float film_thickness; // Nanometres.
#endif
#ifdef LOBE_ANISOTROPY
    float anisotropy;
    vec3 grain; // The direction in which it is rougher.
#endif
#ifdef LOBE_DIFFUSE_TRANSMISSION
    float diffuse_transmission;
    vec3 diffuse_transmission_color;
#endif
};
