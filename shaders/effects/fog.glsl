// Fades with distance, by the law of Beer and Lambert. Put it on the scene, and give that a background to match.
#param vec3 color = 0.7 0.75 0.8 // In nits.
#param float density = 0.1 // For each metre.
#param float start = 0 // Metres from the eye that are clear.

#hook finish
float metres = max(dot(globals.eye - s.position, s.to_eye) - params.start, 0.0);
color.rgb = mix(params.color, color.rgb, exp(-params.density * metres));
