// Two highlights across strands that run along the UVs: a white one, and one in the hair's own colour. Kajiya and
// Kay, 1989, with the shifts of Scheuermann, "Hair Rendering and Shading", 2004.
#param float rotation = 0 // Degrees. At 0, the strands run down the map.
#param float exponent = 80 // Higher is narrower.
#param float shift = 0.1 // How far the two lie to either side.
#param float strength = 0.3 // As a share of white.

#hook functions
vec3 strand;

float band(vec3 normal, vec3 halfway, float shift, float exponent) {
    return pow(max(1.0 - square(dot(safe_normalize(strand + normal * shift), halfway)), 1e-9), 0.5 * exponent);
}

#hook surface
float turn = radians(params.rotation);
strand = derived_frame(s.normal, dFdx(s.uv), dFdy(s.uv)) * vec3(sin(turn), cos(turn), 0.0);

#hook light
vec3 halfway = safe_normalize(l.direction + s.to_eye);
vec3 shine = band(s.normal, halfway, params.shift, params.exponent) +
             band(s.normal, halfway, -params.shift, 0.25 * params.exponent) * s.base_color.rgb;
response = (brdf.diffuse + shine * params.strength) * saturate(dot(s.normal, l.direction)) / PI;
