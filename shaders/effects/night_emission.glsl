// Shows the material's emission only on the side that no light falls on, as with a planet's cities.
#param float softness = 0.2 // The width of the twilight, as a cosine.

#hook functions
float day = 0.0;

#hook light
float facing = smoothstep(-1.0, 1.0, dot(s.smooth_normal, l.direction) / max(params.softness, 1e-6));
day = max(day, facing * sign(max_component(l.illuminance)));

#hook finish
color.rgb = max(color.rgb - s.emission * day, 0.0);
