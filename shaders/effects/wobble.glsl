// Ripples that travel over the surface, as on a jelly.
#param float amount = 0.05 // Metres along the normal.
#param float wavelength = 0.5 // Metres.
#param float speed = 1 // Cycles a second.
#margin amount

#hook vertex
float wavenumber = 2.0 * PI / max(params.wavelength, 1e-6);
vec3 phases = (v.position - object.origin) * wavenumber + 2.0 * PI * params.speed * globals.time;
vec3 slope = cos(phases) * wavenumber * params.amount / 3.0;
v.position += v.normal * dot(sin(phases), vec3(params.amount / 3.0));
v.normal = safe_normalize(v.normal - slope + v.normal * dot(v.normal, slope));
