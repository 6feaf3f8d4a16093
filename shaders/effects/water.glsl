// A level surface with a swell, through which the scene shows, and with foam where it is shallow. The swell's
// normals are exact at every pixel, so only its outline needs a fine mesh.
#param float amplitude = 0.05 // Metres from the mean level to the highest crest.
#param float wavelength = 2 // Metres, of the longest wave.
#param float speed = 1 // At 1, that of waves in deep water.
#param vec3 color = 0.01 0.09 0.12 // Of deep water.
#param float clarity = 1 // Metres of water that leave a third of the light.
#param float foam = 0.1 // Metres of depth within which there is foam.
#margin amplitude

#hook functions
float clear;

// The height, and its slope along x and z. Finch, "Effective Water Simulation from Physical Models", 2004.
vec3 swell(vec2 place) {
    const int count = 7;
    const float ratio = 0.66;
    vec3 sum = vec3(0.0);
    float size = 1.0;
    for (int i = 0; i < count; ++i, size *= ratio) {
        vec2 wave = 2.0 * PI / (max(params.wavelength, 1e-6) * size) * vec2(cos(2.4 * float(i)), sin(2.4 * float(i)));
        float phase = dot(wave, place) - sqrt(9.81 * length(wave)) * params.speed * globals.time + float(i * i);
        sum += params.amplitude * (1.0 - ratio) * size * vec3(sin(phase), wave * cos(phase));
    }
    return sum;
}

#hook vertex
v.position.y += swell(v.position.xz).x;

#hook surface
vec2 slope = swell(s.position.xz).yz;
s.normal = s.smooth_normal = normalize(vec3(-slope.x, 1.0, -slope.y));
float through = max(scene_distance(), 0.0);
float shallow = saturate(1.0 - through * abs(s.to_eye.y) / max(params.foam, 1e-6));
float foam = smoothstep(0.0, 0.3, shallow - 0.6 * noise(vec3(s.position.xz * 40.0 / params.wavelength, globals.time)));
float fading = exp(-through / max(params.clarity, 1e-6));
clear = fading * (1.0 - foam);
s.base_color.rgb = mix(params.color * (1.0 - fading), vec3(0.9), foam);
s.roughness = mix(0.05, 0.8, foam);
s.metallic = 0.0;
s.f0 = vec3(0.02);

#hook finish
float bent = min(scene_distance(), params.clarity) / distance(s.position, globals.eye);
color.rgb += scene_color(0.15 * bent * s.normal.xz) * clear * (1.0 - s.f0) * (1.0 - pow5(1.0 - saturate(dot(s.normal, s.to_eye))));
