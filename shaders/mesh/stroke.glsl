// Cuts a disc or a capsule from the rectangle that stroke.geom has made.
flat in vec4 stroke_ends;

bool is_in_stroke(vec2 pixel) {
    vec2 along = stroke_ends.zw - stroke_ends.xy;
    vec2 offset = pixel - stroke_ends.xy;
    return distance(offset, along * saturate(dot(offset, along) / max(dot(along, along), 1e-12))) <= 0.5 * extra_floats(STROKE_ROW).x;
}

void clip_to_stroke() {
#ifdef CHOOSES_SAMPLES
    int samples = 0;
    for (int i = 0; i < 4; ++i) samples |= int(is_in_stroke(floor(point.pixel) + msaa_position(i))) << i;
    keep_samples(samples);
#else
    if (!is_in_stroke(point.pixel)) discard;
#endif
}
