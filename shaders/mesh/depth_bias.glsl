// A point or a line has one depth across its width, so a sloping face that it lies on would hide half of it.

// The clip coordinates of a position, with the depth that it would have so many pixels' widths nearer to the eye.
vec4 to_clip_with_bias(View view, vec3 position, float pixels) {
    float bias = 0.5 * pixels * frame.pixel_size.y * view_height(view, 1.0);
    vec4 own = view.to_clip * vec4(position, 1.0);
    vec4 biased = view.to_clip * vec4(view.perspective > 0.0 ? position * (1.0 - min(bias, 0.05)) : position + view.back * bias, 1.0);
    return biased.z <= biased.w ? biased : own; // The bias must not carry it past the near plane.
}
