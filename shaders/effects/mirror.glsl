// Reflects the environment alike at every angle, with no Fresnel term. The material's roughness blurs it.
#param vec3 color = 1 1 1 // Tints the reflection.
#param float amount = 1 // How far it takes the place of the surface.

#hook finish
color.rgb = mix(color.rgb, params.color * environment_specular(reflect(-s.to_eye, s.normal), saturate(s.roughness)), params.amount);
