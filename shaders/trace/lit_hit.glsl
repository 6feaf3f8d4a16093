// A path at a lit surface: what it gathers there, and where it goes next.
#include "trace/radiance_cache.glsl"

Brdf brdf_at_hit(Surface s) {
    float min_roughness = has(ray.flags, PATH_IS_DIFFUSE) ? trace.min_roughness : 0.0;
    Encounter at = Encounter(point.to_eye, point.face_normal, min_roughness, material_ior(), 0.0, bounce() == 0);
#ifdef REFRACTS
    if (bounds_volume()) at.eta = point.is_front ? dispersed_ior() / outer_ior() : outer_ior() / dispersed_ior();
#endif
    return make_traced_brdf(s, at);
}

// Rays find the real occlusion, so a map's would darken twice. What a hook has taken away still counts.
float occlusion_by_hooks(Surface s) {
#ifdef HAS_EFFECTS
    return map_occlusion > 0.0 ? max(s.occlusion, 0.0) / map_occlusion : 1.0;
#else
    return 1.0;
#endif
}

#ifdef REFRACTS
bool enters_volume() { return bounds_volume() && point.is_front; }
bool is_thin() { return !bounds_volume(); }
#else
bool enters_volume() { return false; }
bool is_thin() { return true; }
#endif

// The shadow rays of the last vertex went through a thin wall, so their MIS goes on behind it.
bool continues_mis() { return is_thin() && ray.pdf > 0.0; }
bool hides_area_lights() { return enters_volume() || continues_mis() || sees_plain_background(); }

// A mirror shows the camera a highlight of a punctual light, as a rasteriser does. It throws no such light on other
// surfaces, since that would come out as a blot.
Brdf for_punctual_lights(Surface s, Brdf b) {
    b.hides_transmission = enters_volume() || has(ray.flags, PATH_HAS_SCATTERED);
    if (!has(ray.flags, PATH_IS_DIFFUSE)) return b;
    if (s.roughness < GUIDE_ROUGHNESS) {
        b.f0 = b.f90 = vec3(0.0);
#ifdef REFRACTS
        b.glass = 0.0;
#endif
    }
#ifdef LOBE_CLEARCOAT
    if (s.clearcoat_roughness < GUIDE_ROUGHNESS) b.coat_gain = 0.0;
#endif
    return b;
}

// Returns the estimate of the lux from all emitters.
float gather_direct_light(Surface s, Brdf b) {
    DirectLight light;
    light.emitter_total = 0.0;
#ifdef HAS_PUNCTUAL_LIGHTS
    light.samples[PUNCTUAL_SLOT] = sample_punctual_light(s, for_punctual_lights(s, b), light.certain);
    result.radiance.rgb += ray.throughput * light.certain;
#endif
    b.hides_transmission = hides_area_lights();
#ifdef HAS_ENVIRONMENT
    light.samples[SKY_SLOT] = sample_sky_light(b);
    light.samples[SKY_SLOT].nits *= occlusion_by_hooks(s);
#endif
#ifdef HAS_EMITTERS
    light.samples[EMITTER_SLOT] = sample_emitter_light(b, true, light.emitter_total);
    light.samples[EMITTER_SLOT].nits *= occlusion_by_hooks(s);
#endif
    for (int slot = 0; slot < SHADOW_SLOTS; ++slot) {
        send_shadow_ray(slot, light.samples[slot], b.body_normal, vec4(ray.throughput * light.samples[slot].nits, 0.0));
    }
    return light.emitter_total;
}

uint flags_after(Scattering event) {
    bool is_refractive = event.lobe == IS_glass || event.lobe == IS_thin_wall;
    bool keeps_visibility = is_refractive && event.next.transmits;
    bool is_sharp = keeps_visibility ? !has(ray.flags, INSTANCE_CASTS) : event.roughness < SHARP_ROUGHNESS;
    uint flags = ray.flags & ~INSTANCE_VISIBILITY | (is_sharp ? INSTANCE_SHARP : INSTANCE_CASTS);
    // The reflections inside a volume lead to the background too.
    if (!keeps_visibility && !(event.lobe == IS_glass && !point.is_front)) flags &= ~PATH_SEES_BACKGROUND;
    if (event.roughness >= GUIDE_ROUGHNESS) flags &= ~PATH_IS_GUIDE;
    if (event.roughness > 0.0 && event.lobe != IS_glass) flags |= PATH_HAS_SCATTERED;
    if (event.roughness >= SHARP_ROUGHNESS) flags |= PATH_IS_DIFFUSE;
    return flags + (1u << BOUNCE_SHIFT);
}

// A shading normal can put a sample on the wrong side of the triangle. Mirroring it back loses no light.
void start_next_ray(Scattering event, float width) {
    vec3 direction = event.next.direction;
    if (event.next.transmits != (dot(direction, point.face_normal) < 0.0)) direction = reflect(direction, point.face_normal);
    ray.origin = ray_origin(direction);
    ray.direction = direction;
    ray.t_min = 0.0;
    ray.last_instance = 0;
    ray.cone = pack_cone(vec2(width, max(unpack_cone(ray.cone).y, 0.5 * event.roughness * event.roughness)));
}

#ifdef REFRACTS
void refract_path(Surface s) {
    cross_boundary(absorption_of(s), dispersed_ior());
    if (VOLUME_DISPERSION == 0.0 || has(ray.flags, PATH_IS_DISPERSED)) return;
    // One wavelength's colour would be noise in the guide, so that ends here.
    if (has(ray.flags, PATH_IS_GUIDE)) result.albedo.rgb += ray.throughput;
    ray.throughput *= wavelength_color();
    ray.flags = ray.flags & ~PATH_IS_GUIDE | PATH_IS_DISPERSED;
}
#endif

// Russian roulette, for the paths that carry little. A guide is spared, since its albedo must have little noise.
void play_roulette(float number) {
    float chance = bounce() < (has(ray.flags, PATH_IS_GUIDE) ? 8 : 2) ? 1.0 : saturate(3.0 * max_component(ray.throughput));
    if (number >= chance || ray.throughput == vec3(0.0)) end_path();
    ray.throughput /= max(chance, 1e-20);
}

void scatter(Surface s, Brdf b, Hit hit, float width) {
    if (bounce() >= trace.bounces) {
        end_path();
        return;
    }
    float emitter_total = gather_direct_light(s, b);
    vec2 choices = random(FOR_CHOICES);
    Scattering event = sample_lobes(b, vec3(random(FOR_LOBE), choices.x));
    bool goes_through = event.next.transmits && event.lobe != IS_translucent;
    if (!goes_through || !continues_mis()) {
        ray.pdf = goes_through && hides_area_lights() ? 0.0 : event.next.pdf;
        ray.emitter_total = emitter_total;
    }
    ray.throughput *= event.next.weight * occlusion_by_hooks(s);
    bool may_use_cache = has(ray.flags, PATH_IS_DIFFUSE) && event.lobe == IS_diffuse;
    ray.flags = flags_after(event);
    ray.t_max = 1e30;
    check_clearance(hit);
    if (may_use_cache) use_radiance_cache(hit);
    if (event.lobe == IS_thin_wall && event.roughness == 0.0) {
        pass_through(hit);
    } else {
        start_next_ray(event, width);
    }
#ifdef REFRACTS
    if (event.lobe == IS_glass && event.next.transmits) refract_path(s);
#endif
    play_roulette(choices.y);
}

// Adds one layer of a camera ray, and returns whether the path scatters from it now. One of the lit layers is chosen, by
// its weight.
bool add_lit_layer(Surface s, Brdf b, Hit hit, vec3 emission) {
    float weight = layers_left * s.base_color.a;
    result.direct += vec4(emission, COVERS) * weight;
    result.albedo += vec4(rough_albedo(b).rgb, hit.t) * weight;
    result.normal.xyz += s.normal * weight;
    layers_weight += weight;
    layers_left -= weight * COVERS;
    bool is_chosen = random(FOR_LAYER_AND_LIGHT).x * layers_weight < weight;
    if (is_chosen) result.first_hit.xy = vec2(hit.t, hit.instance);
    result.first_hit.z = layers_weight;
    if (layers_left > LEAST_LAYER) {
        pass_through(hit);
        return false;
    }
    if (is_chosen) {
        take_first_hit();
    } else {
        return_to_first_hit();
    }
    return is_chosen;
}

// A later ray meets a blended surface by chance. Returns whether it has.
bool meet_lit_surface(Surface s, Brdf b, Hit hit, vec3 emission) {
    ray.throughput *= exp(-current_absorption() * (hit.t - ray.t_min));
    bool is_met = random(FOR_LAYER_AND_LIGHT).x < s.base_color.a * COVERS;
#ifdef REFRACTS
    if (is_false_exit()) {
        cross_boundary(vec3(0.0), 1.0);
        is_met = false;
    }
#endif
    emission *= s.base_color.a;
#ifdef HAS_EMITTERS
    emission -= sampled_emission(hit);
#endif
    result.radiance.rgb += ray.throughput * emission;
    if (!is_met) {
        pass_through(hit);
    } else if (has(ray.flags, PATH_IS_GUIDE)) {
        vec4 albedo = rough_albedo(b);
        result.albedo.rgb += ray.throughput * albedo.rgb;
        result.normal.xyz += s.normal * (max_component(ray.throughput) * albedo.a);
    }
    return is_met;
}

void shade_lit(Surface s, Hit hit, float width) {
    Brdf b = brdf_at_hit(s);
    vec3 emission = emits_this_way() ? s.emission * b.emitted : vec3(0.0);
    bool is_first = has(ray.flags, INSTANCE_CAMERA);
    bool scatters = true;
    if (is_layered()) {
#ifdef HAS_FINISH_HOOK
        // The hook gets the emission with the rest of the light, once that is known. Its alpha is needed now.
        s.base_color.a = is_clipped ? 0.0 : finished(s, s.base_color.rgb).a;
        scatters = add_lit_layer(s, b, hit, vec3(0.0));
#else
        scatters = add_lit_layer(s, b, hit, emission);
#endif
    } else if (!is_first) {
        scatters = meet_lit_surface(s, b, hit, emission);
    }
#ifdef REFRACTS
    if (scatters && is_first && began_inside()) ray.throughput *= exp(-absorption_of(s) * hit.t);
#endif
    if (scatters) scatter(s, b, hit, width);
}
