// One pixel's estimate of its variance is itself noisy, so it is averaged over the surface around it.
#include "denoise/guides.glsl"

// The mean is that of a low power, so that a highlight does not lend its variance to the calm pixels beside it.
const float POWER = 0.2;
const float FALLOFF = 0.25;
const float GUIDE_WEIGHT = 0.35;

void main() {
    if (!is_inside(pixel)) return;
    read_guides();
    vec4 own = read_image(pixel, stage.x);
    vec2 sum = vec2(0.0);
    int tap = 0;
    do {
        ivec2 offset = ivec2(tap % 5, tap / 5) - 2;
        Tap other = read_tap(offset);
        float weight = exp(-FALLOFF * dot(vec2(offset), vec2(offset)) - GUIDE_WEIGHT * guide_distance(other, offset));
        sum += other.signal.a < 0.0 ? vec2(0.0) : vec2(pow(other.signal.a + 1e-30, POWER), 1.0) * weight;
    } while (++tap < 25);
    // An outlier keeps its own, which lets the filter spread it out.
    imageStore(out_images, ivec3(pixel, stage.y), vec4(own.rgb, own.a < 0.0 ? ABSENT : max(pow(sum.x / sum.y, 1.0 / POWER), own.a)));
}
