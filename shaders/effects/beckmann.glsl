// The highlights of lights follow Beckmann's distribution, whose tail is shorter than GGX's.

#hook light
float alpha2 = square(brdf.roughness * brdf.roughness);
float cosine2 = max(square(dot(s.normal, safe_normalize(l.direction + s.to_eye))), 1e-6);
response += highlight_change(brdf, l.direction, exp((cosine2 - 1.0) / (cosine2 * alpha2)) / (PI * alpha2 * cosine2 * cosine2));
