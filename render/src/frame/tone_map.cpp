// The curves of shaders/common/display.glsl, which gives their sources. A test holds the two together.
#include <burnish/core/color.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/render/frame.hpp>

#include <glm/glm.hpp>

#include <algorithm>

namespace burnish {
namespace {

glm::vec3 neutral_curve(glm::vec3 color) {
    constexpr float fresnel_floor = 0.04f;
    constexpr float knee = 0.8f - fresnel_floor;
    constexpr float desaturation = 0.15f;
    const float darkest = std::min({color.r, color.g, color.b, 2 * fresnel_floor});
    color -= darkest - darkest * darkest / (4 * fresnel_floor);
    const float peak = std::max({color.r, color.g, color.b, knee});
    const float compressed = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
    return glm::mix(glm::vec3(compressed), color * (compressed / peak),
                    1 / (desaturation * (peak - compressed) + 1));
}

glm::vec3 aces_curve(const glm::vec3& color) {
    const glm::mat3 to_aces(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const glm::mat3 from_aces(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605,
                              1.07602);
    const glm::vec3 x = to_aces * color / 0.6f;
    return from_aces *
           ((x * (x + 0.0245786f) - 0.000090537f) / (x * (0.983729f * x + 0.4329510f) + 0.238081f));
}

glm::vec3 agx_curve(const glm::vec3& color) {
    const glm::mat3 inset(0.84247906, 0.04232824, 0.04237565, 0.07843360, 0.87846864, 0.07843360, 0.07922375,
                          0.07916613, 0.87914297);
    constexpr float lowest_stop = -12.47393f;
    constexpr float highest_stop = 4.026069f;
    const glm::vec3 x =
        glm::clamp((glm::log2(glm::max(inset * color, 1e-10f)) - lowest_stop) / (highest_stop - lowest_stop),
                   0.0f, 1.0f);
    const glm::vec3 curve =
        (((((15.5f * x - 40.14f) * x + 31.96f) * x - 6.868f) * x + 0.4298f) * x + 0.1191f) * x - 0.00232f;
    return glm::pow(glm::max(glm::inverse(inset) * curve, 1e-10f), glm::vec3(2.2f));
}

glm::vec3 apply_curve(const glm::vec3& exposed, ToneMapping tone_mapping) {
    switch (tone_mapping) {
    case ToneMapping::NEUTRAL: return neutral_curve(exposed);
    case ToneMapping::ACES: return aces_curve(exposed);
    case ToneMapping::AGX: return agx_curve(exposed);
    default: return exposed;
    }
}

/// NaN gives 0.
float up_to(float value, float most) { return value > 0 ? std::min(value, most) : 0; }

glm::u8vec4 display_color(const glm::vec4& radiance, float exposure, ToneMapping tone_mapping) {
    constexpr float brightest = 1e12f;
    const float coverage = radiance.a > 0 ? up_to(radiance.a, 1) : 1; // Additive light covers nothing.
    const glm::vec3 nits = glm::vec3(radiance) * (exposure / coverage);
    const glm::vec3 exposed(up_to(nits.r, brightest), up_to(nits.g, brightest), up_to(nits.b, brightest));
    const glm::vec3 shown = glm::clamp(apply_curve(exposed, tone_mapping), 0.0f, 1.0f) * coverage;
    const float alpha = std::max({up_to(radiance.a, 1), shown.r, shown.g, shown.b});
    const glm::vec3 straight = alpha > 0 ? shown / alpha : shown;
    return glm::vec4(linear_to_srgb(straight.r), linear_to_srgb(straight.g), linear_to_srgb(straight.b),
                     alpha) *
               255.0f +
           0.5f;
}

} // namespace

Image tone_map(const Image& radiance, float exposure, ToneMapping tone_mapping) {
    detail::require(radiance.get_type() == PixelType::FLOAT32 && radiance.get_channels() >= 3,
                    "radiance must be floats, with three or four channels");
    detail::require_within("exposure", exposure, 0);
    const std::span<const float> values = radiance.values<float>();
    const std::size_t channels = radiance.get_channels();
    Image color(radiance.get_size(), 4, PixelType::UINT8);
    auto* out = reinterpret_cast<glm::u8vec4*>(color.bytes().data());
    for (std::size_t at = 0; at < values.size(); at += channels) {
        *out++ =
            display_color({values[at], values[at + 1], values[at + 2], channels == 4 ? values[at + 3] : 1},
                          exposure, tone_mapping);
    }
    return color;
}

} // namespace burnish
