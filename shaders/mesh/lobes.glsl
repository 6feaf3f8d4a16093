// The parameters of the optional lobes at one point, each as its KHR_materials extension defines it.

void read_lobes(inout Surface s) {
#ifdef LOBE_CLEARCOAT
    s.clearcoat = CLEARCOAT_FACTOR * SAMPLE_CLEARCOAT.r;
    s.clearcoat_roughness = CLEARCOAT_ROUGHNESS * SAMPLE_CLEARCOAT_ROUGHNESS.g;
#endif
#ifdef LOBE_SHEEN
    s.sheen_color = SHEEN_COLOR * SAMPLE_SHEEN_COLOR.rgb;
    s.sheen_roughness = SHEEN_ROUGHNESS * SAMPLE_SHEEN_ROUGHNESS.a;
#endif
#ifdef LOBE_TRANSMISSION
    s.transmission = saturate(TRANSMISSION_FACTOR * SAMPLE_TRANSMISSION.r);
#endif
#ifdef LOBE_VOLUME
    // The thickness is in the mesh's space, and the distance in the world's.
    mat3 linear = mat3(NODE_MATRIX(point.node_row));
    s.thickness = VOLUME_THICKNESS * SAMPLE_THICKNESS.g * pow(max(abs(determinant(linear)), 1e-36), 1.0 / 3.0);
    // The law of Beer and Lambert.
    s.attenuation = pow(max(VOLUME_ATTENUATION_COLOR, 1e-20), vec3(s.thickness / VOLUME_ATTENUATION_DISTANCE));
#endif
#ifdef LOBE_IRIDESCENCE
    s.iridescence = saturate(IRIDESCENCE_FACTOR * SAMPLE_IRIDESCENCE.r);
    s.film_thickness = mix(IRIDESCENCE_THICKNESS_MINIMUM, IRIDESCENCE_THICKNESS_MAXIMUM, SAMPLE_IRIDESCENCE_THICKNESS.g);
#endif
#ifdef LOBE_DIFFUSE_TRANSMISSION
    s.diffuse_transmission = saturate(DIFFUSE_TRANSMISSION_FACTOR * SAMPLE_DIFFUSE_TRANSMISSION.a);
    s.diffuse_transmission_color = DIFFUSE_TRANSMISSION_COLOR * SAMPLE_DIFFUSE_TRANSMISSION_COLOR.rgb;
#endif
}
