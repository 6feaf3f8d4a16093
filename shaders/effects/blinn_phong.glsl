// The highlights of lights follow Blinn and Phong, with the exponent that matches the roughness. Walter et al., 2007.

#hook light
float exponent = 2.0 / square(brdf.roughness * brdf.roughness) - 2.0;
float cosine = clamp(dot(s.normal, safe_normalize(l.direction + s.to_eye)), 1e-6, 1.0);
response += highlight_change(brdf, l.direction, (exponent + 2.0) / (2.0 * PI) * pow(cosine, exponent));
