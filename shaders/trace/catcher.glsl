// A shadow catcher. It measures the light that a matte floor there would get, with and without shadows.

#ifdef HAS_ENVIRONMENT
// Half the samples go by the sky's brightness and half by the cosine. Those below the floor are mirrored up.
LightSample sample_sky_on_floor(vec3 normal) {
    vec2 numbers = random(FOR_SKY);
    bool by_cosine = choose(numbers.x, 0.5);
    vec3 direction = by_cosine ? sample_cosine(normal, numbers) : sample_sky(numbers).direction;
    direction = dot(direction, normal) < 0.0 ? reflect(direction, normal) : direction;
    SkySample found = sky_toward(direction);
    float lambert = dot(direction, normal) / PI;
    float pdf = 0.5 * (lambert + found.pdf + sky_toward(reflect(direction, normal)).pdf);
    return LightSample(direction, vec3(0.0), false, found.nits * lambert / max(pdf, 1e-30));
}
#endif

DirectLight light_on_floor(Surface s) {
    s.base_color = vec4(1.0);
    s.metallic = s.f90 = 0.0;
    s.f0 = vec3(0.0);
    Brdf b = make_traced_brdf(s, Encounter(point.to_eye, point.face_normal, 0.0, 1.5, 0.0, false));
    DirectLight light;
    light.certain = vec3(0.0);
#ifdef HAS_ENVIRONMENT
    light.samples[SKY_SLOT] = sample_sky_on_floor(s.normal);
#endif
#ifdef HAS_PUNCTUAL_LIGHTS
    light.samples[PUNCTUAL_SLOT] = sample_punctual_light(s, b, light.certain);
#endif
#ifdef HAS_EMITTERS
    light.samples[EMITTER_SLOT] = sample_emitter_light(b, false, light.emitter_total);
#endif
    return light;
}

// For the camera, the two amounts are summed over the pixel, and their ratio darkens what lies behind. A mirror or glass
// shows the environment behind the catcher, darkened by this one sample's ratio.
void catch_shadow(Surface s, Hit hit) {
    bool is_mirrored = !has(ray.flags, INSTANCE_CAMERA);
    if (!point.is_front || has(ray.flags, PATH_MET_CATCHER)) {
        pass_through(hit);
        return;
    }
    if (is_mirrored) let_background_through();
    DirectLight light = light_on_floor(s);
    float total = average(light.certain);
    for (int slot = 0; slot < SHADOW_SLOTS; ++slot) total += average(light.samples[slot].nits);
    vec3 behind = ray.throughput * escaped_light();
    // Any alpha marks a shadow ray as a catcher's, which goes straight through volumes.
    vec4 worth = is_mirrored ? vec4(behind, 1e-15) / max(total, 1e-30) : vec4(0.0, 0.0, 0.0, layers_left);
    for (int slot = 0; slot < SHADOW_SLOTS; ++slot) send_shadow_ray(slot, light.samples[slot], s.normal, worth * s.base_color.a * average(light.samples[slot].nits));
    result.radiance += is_mirrored && total == 0.0 ? vec4(behind, 0.0) : worth * mix(total, average(light.certain), s.base_color.a);
    if (is_mirrored) {
        if (has(ray.flags, PATH_IS_GUIDE)) result.albedo.rgb += ray.throughput;
        end_path();
    } else {
        result.normal.w = layers_left * total;
        result.first_hit.w = layers_left;
        ray.flags |= PATH_MET_CATCHER;
        pass_through(hit);
    }
}
