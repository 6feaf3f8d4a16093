// A veil that is densest at the silhouette and lies just in front of the surface. The highlight preset puts it on a shell.
#param float fill = 0.2 // Its opacity head on.

#hook vertex
v.position += 0.001 * v.to_eye * distance(globals.eye, v.position);

#hook surface
s.base_color.a *= mix(params.fill, 1.0, square(1.0 - abs(dot(s.normal, s.to_eye))));
