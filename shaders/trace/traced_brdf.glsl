// A surface's BRDF as a path tracer needs it: with true mirrors, and with glass that bounds a volume.
#include "mesh/brdf.glsl"

// Below this roughness a lobe is a mirror.
const float MIRROR_ROUGHNESS = 0.03;

// How one path meets the surface.
struct Encounter {
    vec3 to_eye;
    vec3 face_normal;
    float min_roughness;
    float ior;        // The material's index of refraction.
    float eta;        // The index behind the surface over the one in front, or 0 for a thin wall.
    bool is_first;    // Whether the camera sees it.
};

// A shading normal may mirror the eye to below the triangle. This is the nearest one that does not (after Keller et al.,
// "The Iray Light Transport Simulation and Rendering System", 2017, appendix A.3).
vec3 valid_normal(vec3 normal, Encounter at) {
    vec3 mirrored = reflect(-at.to_eye, normal);
    float lack = min(0.5 * dot(at.face_normal, at.to_eye), 0.01) - dot(mirrored, at.face_normal);
    if (lack <= 0.0 && dot(normal, at.to_eye) > 0.0) return normal;
    return safe_normalize(at.to_eye + safe_normalize(mirrored + at.face_normal * max(lack, 0.0)) + 1e-6 * at.face_normal);
}

#ifdef REFRACTS
// Takes the transmissive share out of the surface, and returns it.
float split_off_glass(inout Surface s) {
    float glass = saturate(s.transmission) * (1.0 - saturate(s.metallic));
    s.metallic = saturate(s.metallic) / max(1.0 - glass, 1e-6);
    s.transmission = 0.0;
    return glass;
}

void add_glass(inout Brdf b, Surface s, float glass, Encounter at) {
    b.diffuse *= 1.0 - glass;
    b.specular *= 1.0 - glass;
    b.f0 *= 1.0 - glass;
    b.f90 *= 1.0 - glass;
#ifdef LOBE_DIFFUSE_TRANSMISSION
    b.translucent *= 1.0 - glass;
#endif
    b.glass = glass * b.passing;
    b.eta = at.eta > 0.0 ? at.eta : 1.0;
    b.glass_tint = sqrt(clamp(s.base_color.rgb, 0.0, 1.0)); // Light that goes in and out gets the base colour.
    b.favours_reflection = at.is_first;
    b.dielectric[0] = min(b.dielectric[0] * (head_on_reflectance(b.eta) + 1e-9) / (head_on_reflectance(at.ior) + 1e-9), 1.0);
}
#endif

Brdf make_traced_brdf(Surface s, Encounter at) {
    vec3 body_normal = s.normal;
    s.normal = valid_normal(s.normal, at);
    s.roughness = max(s.roughness, at.min_roughness);
#ifdef LOBE_ANISOTROPY
    s.grain = safe_normalize(s.grain - s.normal * dot(s.normal, s.grain));
#endif
#ifdef LOBE_CLEARCOAT
    s.clearcoat_normal = valid_normal(s.clearcoat_normal, at);
    s.clearcoat_roughness = max(s.clearcoat_roughness, at.min_roughness);
#endif
#ifdef REFRACTS
    float glass = at.eta > 0.0 ? split_off_glass(s) : 0.0;
#endif
    Brdf b = make_brdf(s, at.to_eye);
    b.body_normal = body_normal;
    b.is_mirror = s.roughness < MIRROR_ROUGHNESS && b.roughness < 1.01 * MIN_ROUGHNESS;
    b.hides_transmission = false;
#ifdef LOBE_CLEARCOAT
    b.coat_is_mirror = s.clearcoat_roughness < MIRROR_ROUGHNESS;
#endif
#ifdef LOBE_TRANSMISSION
    // A wall that bends no light cannot blur it.
    b.transmission_roughness = clamp(s.roughness * saturate(2.0 * at.ior - 2.0), MIN_ROUGHNESS, 1.0);
    vec4 table = read_brdf_table(b.n_dot_v, b.transmission_roughness);
    b.transmission_gain = 1.0 / (table.x + table.y);
#endif
#ifdef REFRACTS
    add_glass(b, s, glass, at);
#endif
    return b;
}
