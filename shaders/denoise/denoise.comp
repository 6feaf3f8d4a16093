// One level of an edge-avoiding a-trous filter (Dammertz et al., 2010), guided by variance (Schied et al., "Spatiotemporal
// Variance-Guided Filtering", 2017). It mixes two pixels only as far as noise can explain their difference, so it does less
// as a picture converges. The constants are fitted to converged pictures of eleven scenes.
#include "denoise/guides.glsl"

struct Level {
    int stride;      // The pixels between two taps.
    float falloff;   // The Gaussian kernel's exponent per squared tap offset.
    float tolerance; // How many variances a squared difference may be.
    float hue_weight;
    float guide_weight;
};

// The wide strides share no factor and the last is 1 again, so that the taps leave no grid.
const Level LEVELS[5] = Level[](Level(1, 0.65, 8.0, 1.5, 1.0), Level(2, 0.45, 4.0, 4.5, 4.5), Level(5, 0.55, 7.0, 3.0, 1.2),
                                Level(11, 0.65, 3.0, 3.0, 1.0), Level(1, 0.33, 4.5, 1.0, 0.6));

// Less of a difference passes for noise where the guides differ too, or where the contrast is high.
const float EDGE_DOUBT = 5.0;
const float CONTRAST_DOUBT = 2.0;
// Weights fall faster than a Gaussian, and the more so at high contrast, since even a little of a glint is a halo.
const float STEEPNESS = 0.2;
const float CONTRAST_STEEPNESS = 2.5;
// The guides count for less where the noise is large beside the signal, or a pixel on an edge would find no match.
const float GUIDE_SLACK = 15.0;
// The weights of a pair's mean and of its worse half.
const vec2 PAIR_WEIGHTS = vec2(0.3, 0.12);
// The standard deviations that a speck moves at one level, and the ratio to its neighbours from which it is a glint.
const float SPECK_STEP = 0.3;
const float GLINT_RATIO = 2.0;

Level level;
vec4 own;

// Draws a pixel that is brighter or darker than all its neighbours toward them.
vec3 without_speck() {
    vec3 low = vec3(1e30);
    vec3 high = vec3(0.0);
    int tap = 0;
    do {
        ivec2 place = pixel + ivec2(tap % 3, tap / 3) - 1;
        vec4 other = read_image(place, stage.x);
        bool counts = place != pixel && is_inside(place) && other.a >= 0.0;
        low = counts ? min(low, other.rgb) : low;
        high = counts ? max(high, other.rgb) : high;
    } while (++tap < 9);
    if (low.r > high.r || average(own.rgb) > GLINT_RATIO * average(high)) return own.rgb;
    float limit = SPECK_STEP * sqrt(own.a);
    return own.rgb + clamp(clamp(own.rgb, low, high) - own.rgb, -limit, limit);
}

// The edge-stopping distance by colour and guides: 0 for a tap like this pixel. The tap's weight is
// exp(-distance).
float tap_distance(Tap other, ivec2 offset) {
    // The variance is that of the reflected light, so each channel counts as far as the surface reflects it.
    vec3 channels = other.albedo + own_albedo;
    channels /= average(channels) + 1e-20;
    vec3 change = (other.signal.rgb - own.rgb) * channels;
    vec3 both = (other.signal.rgb + own.rgb) * channels;
    float brightness = abs(average(both)) + 1e-15;
    float contrast = clamp(average(change) / brightness, -1.0, 1.0);
    // Noise is mostly in the brightness, so a change of hue says more.
    vec3 hue_change = change - contrast * both;
    float difference = square(average(change)) + level.hue_weight * average(hue_change * hue_change);

    float variance = own.a + max(other.signal.a, 0.0) + 1e-30;
    float guides = guide_distance(other, offset);
    float surprise = min(difference / (level.tolerance * variance), 1e4);
    surprise *= 1.0 + EDGE_DOUBT * min(guides, 1.0) + CONTRAST_DOUBT * square(contrast);
    surprise *= 1.0 + surprise * (STEEPNESS + CONTRAST_STEEPNESS * square(square(contrast)));
    return surprise + level.guide_weight * guides / (1.0 + GUIDE_SLACK * min(variance / square(brightness), 1.0));
}

// Two opposite taps may also count by their mean, in which a gradient cancels: that of a penumbra, or of a curved surface's
// normals (Rousselle et al., "Adaptive Rendering with Non-Local Means Filtering", 2012).
vec2 pair_weights(Tap a, Tap b, ivec2 offset) {
    Tap mean = Tap((a.signal + b.signal) * vec4(vec3(0.5), 0.25), (a.normal + b.normal) * 0.5, (a.albedo + b.albedo) * 0.5);
    vec2 apart = vec2(tap_distance(a, offset), tap_distance(b, offset));
    float together = dot(PAIR_WEIGHTS, vec2(tap_distance(mean, offset), max(apart.x, apart.y)));
    bvec2 is_present = greaterThanEqual(vec2(a.signal.a, b.signal.a), vec2(0.0));
    return mix(vec2(0.0), exp(-(all(is_present) ? min(apart, together) : apart)), is_present);
}

vec4 filtered() {
    level = LEVELS[stage.z];
    read_guides();
    if (stage.z > 0) own.rgb = without_speck();
    vec4 sum = own;
    float total = 1.0;
    int pair = 0;
    do {
        ivec2 unit = ivec2(pair % 5, pair / 5) - 2;
        ivec2 offset = unit * level.stride;
        Tap a = read_tap(offset);
        Tap b = read_tap(-offset);
        vec2 weights = pair_weights(a, b, offset) * exp(-level.falloff * dot(vec2(unit), vec2(unit)));
        sum += vec4(a.signal.rgb, a.signal.a * weights.x) * weights.x + vec4(b.signal.rgb, b.signal.a * weights.y) * weights.y;
        total += weights.x + weights.y;
    } while (++pair < 12);
    return sum / vec4(vec3(total), total * total);
}

void main() {
    if (!is_inside(pixel)) return;
    own = read_image(pixel, stage.x);
    imageStore(out_images, ivec3(pixel, stage.y), own.a < 0.0 ? own : filtered());
}
