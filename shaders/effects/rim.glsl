// A glow at the silhouette.
#param vec3 color = 1 1 1 // In nits.
#param float power = 3 // Higher is thinner.
#param float light_bias = 0 // At 1, only the side that faces a light glows.

#hook functions
float lit = 0.0;

#hook light
lit = max(lit, saturate(0.5 + dot(s.normal, l.direction)) * sign(max_component(l.illuminance)));

#hook finish
float edge = pow(max(1.0 - abs(dot(s.normal, s.to_eye)), 1e-6), params.power);
color.rgb += params.color * edge * mix(1.0, lit, params.light_bias);
