// The reflectance of a thin film: Belcour and Barla, "A Practical Extension to Microfacet Theory for the Modeling
// of Varying Iridescence", 2017, with the simplifications and the fitted numbers of KHR_materials_iridescence.

// The eye's response to a spectrum that oscillates with this path difference, in nanometres. Each of the CIE's
// curves is a Gaussian in frequency, and X has a second one.
vec3 spectral_fringe(float path, vec3 shift) {
    const vec4 heights = vec4(5.4856e-13, 4.4201e-13, 5.2481e-13, 9.7470e-14);
    const vec4 centres = vec4(1.6810e6, 1.7953e6, 2.2084e6, 2.2399e6);
    const vec4 variances = vec4(4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9);
    const mat3 to_rec709 = mat3(3.2404542, -0.9692660, 0.0556434, -1.5371385, 1.8760108, -0.2040259, -0.4985314, 0.0415560, 1.0572252);
    float phase = 2.0e-9 * PI * path;
    vec4 curves = heights * sqrt(2.0 * PI * variances) * cos(centres * phase + shift.xyzx) * exp(-phase * phase * variances);
    return to_rec709 * vec3(curves.x + curves.w, curves.yz) / 1.0685e-7;
}

vec3 film_reflectance(vec3 base_f0, float film_ior, float thickness, float cosine) {
    float ior = mix(1.0, film_ior, smoothstep(0.0, 0.03, thickness)); // A film of no thickness is not there.
    float inner_cosine = sqrt(1.0 - (1.0 - cosine * cosine) / (ior * ior));
    vec3 root = sqrt(clamp(base_f0, 0.0, 0.9999));
    vec3 base_ior = (1.0 + root) / (1.0 - root);
    vec3 contrast = (base_ior - ior) / (base_ior + ior);

    float top = fresnel(vec3(square((ior - 1.0) / (ior + 1.0))), vec3(1.0), cosine).x;
    vec3 bottom = fresnel(contrast * contrast, vec3(1.0), inner_cosine);
    vec3 round_trip = clamp(top * bottom, 1e-12, 0.9999);
    vec3 through = square(1.0 - top) * bottom / (1.0 - round_trip);

    float path = 2.0 * ior * thickness * inner_cosine;
    vec3 shift = PI + PI * vec3(lessThan(contrast, vec3(0.0)));
    vec3 amplitude = 2.0 * (through - (1.0 - top)) * sqrt(round_trip);
    vec3 fringes = amplitude * (spectral_fringe(path, shift) + sqrt(round_trip) * spectral_fringe(2.0 * path, 2.0 * shift));
    return clamp(top + through + fringes, 0.0, 1.0);
}
