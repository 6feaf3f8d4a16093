// The volumes that a path is in. Where they overlap, as wine does its glass, the one that was entered last counts.

float material_ior() { return MATERIAL_IOR == 0.0 ? 1e4 : MATERIAL_IOR; }

#ifdef REFRACTS
bool bounds_volume() { return VOLUME_THICKNESS > 0.0; }

// The absorption coefficient per metre, for the Beer-Lambert law.
vec3 absorption_of(Surface s) {
#ifdef HAS_EFFECTS
    if (s.thickness > 0.0) return -log(clamp(s.attenuation, 1e-20, 1.0)) / s.thickness;
#endif
    return -log(clamp(VOLUME_ATTENUATION_COLOR, 1e-20, 1.0)) / VOLUME_ATTENUATION_DISTANCE;
}
#endif

#ifdef TRACES_PATHS
#ifdef HAS_VOLUMES
// Innermost first. An entry has the absorption, and the index less 1, so that zeros are air.
struct Media {
    vec4 entries[3];
    ivec4 owners; // The row of each one's material, plus 1.
};
layout(std430, binding = MEDIA_BUFFER) buffer MediaStacks { Media media_stacks[]; };

vec3 current_absorption() { return media_stacks[path].entries[0].rgb; }
#else
vec3 current_absorption() { return vec3(0.0); }
#endif

#ifdef REFRACTS
// The place of this material's volume in the stack, or -1.
int place_in(Media media) {
    bvec4 is_own = equal(media.owners, ivec4(point.material_row + 1));
    return is_own.x ? 0 : is_own.y ? 1 : is_own.z ? 2 : -1;
}

// The index of refraction of the medium outside this volume.
float outer_ior() {
    Media media = media_stacks[path];
    return 1.0 + (!point.is_front && place_in(media) == 0 ? media.entries[1].a : media.entries[0].a);
}

// Whether the path leaves this volume within another, which is no boundary at all.
bool is_false_exit() { return bounds_volume() && !point.is_front && place_in(media_stacks[path]) > 0; }

// Whether the path leaves a volume that it never entered, as one from a camera inside does.
bool began_inside() { return bounds_volume() && !point.is_front && media_stacks[path].owners.x == 0; }

void cross_boundary(vec3 absorption, float ior) {
    Media media = media_stacks[path];
    int place = place_in(media);
    if (point.is_front) {
        media = Media(vec4[](vec4(absorption, ior - 1.0), media.entries[0], media.entries[1]), ivec4(point.material_row + 1, media.owners.xy, 0));
    } else if (place >= 0) {
        media = Media(vec4[](place == 0 ? media.entries[1] : media.entries[0], place == 2 ? media.entries[1] : media.entries[2], vec4(0.0)),
                      place == 0 ? media.owners.yzww : place == 1 ? media.owners.xzww : media.owners.xyww);
    }
    media_stacks[path] = media;
}

// KHR_materials_dispersion. A path's wavelength runs from -1 at the red end to 1 at the blue.
float wavelength() { return 2.0 * random_pair(FOR_WAVELENGTH, 0u).x - 1.0; }
// Three tents whose means over all wavelengths are 1, with their centres of mass at -2/3, 0 and 2/3.
vec3 wavelength_color() { return max(1.0 - abs(wavelength() - vec3(-1.0, 0.0, 1.0)), 0.0) * vec3(4.0, 2.0, 4.0); }
// The dispersion is 20 over the Abbe number, which gives the difference between red and blue.
float dispersed_ior() { return max(material_ior() + (material_ior() - 1.0) * 0.0375 * VOLUME_DISPERSION * wavelength(), 1.0); }
#endif
#endif
