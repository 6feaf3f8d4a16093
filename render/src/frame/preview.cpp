#include <burnish/core/bounds.hpp>
#include <burnish/core/color.hpp>
#include <burnish/render/detail/frame_coverage.hpp>

#include <glm/glm.hpp>

#include <algorithm>
#include <numbers>

namespace burnish {
namespace {

using Rgba = glm::vec4;

glm::vec3 encode(const glm::vec3& linear) {
    const glm::vec3 shown = glm::clamp(linear, 0.0f, 1.0f);
    return {linear_to_srgb(shown.r), linear_to_srgb(shown.g), linear_to_srgb(shown.b)};
}

/// Numbers that are close get colours that are not (Knuth's multiplicative hash).
Rgba color_of_number(std::uint32_t number) {
    const std::uint32_t hash = number * 2654435761U;
    return {0.2f + 0.8f * glm::vec3(hash >> 24U, hash >> 16U & 255U, hash >> 8U & 255U) / 255.0f,
            number == 0 ? 0 : 1};
}

template <class Paint> Image paint(Size size, Paint color_of_pixel) {
    Image image(size, 4, PixelType::UINT8);
    auto* pixels = reinterpret_cast<glm::u8vec4*>(image.bytes().data());
    for (std::size_t i = 0; i < size.area(); ++i) {
        const Rgba color = glm::clamp(color_of_pixel(i), 0.0f, 1.0f);
        pixels[i] = color.a > 0 ? glm::u8vec4(color * 255.0f + 0.5f) : glm::u8vec4(0);
    }
    return image;
}

/// One channel fills all three.
glm::vec3 vector_at(std::span<const float> values, int channels, std::size_t pixel) {
    glm::vec3 vector(channels == 1 ? values[pixel] : 0);
    std::copy_n(&values[pixel * channels], std::min(channels, 3), &vector.x);
    return vector;
}

/// Lengths are stretched over the range of what is drawn, with the nearest depth the brightest.
Image paint_lengths(const Image& image, bool is_depth) {
    const std::span<const float> values = image.values<float>();
    const auto at = [&](std::size_t pixel) { return vector_at(values, image.get_channels(), pixel); };
    Bounds range;
    for (std::size_t pixel = 0; pixel < image.get_size().area(); ++pixel) {
        if (at(pixel) != glm::vec3(0)) {
            range.extend({at(pixel), at(pixel)});
        }
    }
    return paint(image.get_size(), [&](std::size_t pixel) {
        if (at(pixel) == glm::vec3(0)) {
            return Rgba(0);
        }
        const glm::vec3 part =
            (at(pixel) - range.min) / glm::max(range.max - range.min, 1e-4f * glm::abs(range.max) + 1e-30f);
        return Rgba(is_depth ? 1.0f - 0.85f * part : part, 1);
    });
}

/// The hue is the direction, and the saturation the share of the largest motion.
Image paint_flow(const Image& image) {
    const std::span flow(reinterpret_cast<const glm::vec2*>(image.bytes().data()), image.get_size().area());
    float largest = 1e-6f;
    for (const glm::vec2& motion : flow) {
        largest = std::max(largest, glm::length(motion));
    }
    return paint(image.get_size(), [&](std::size_t i) {
        const glm::vec3 thirds = glm::vec3(0, 2, 4) * std::numbers::pi_v<float> / 3.0f;
        const glm::vec3 hue =
            glm::clamp(0.5f + glm::cos(std::atan2(flow[i].y, flow[i].x) - thirds), 0.0f, 1.0f);
        return Rgba(glm::mix(glm::vec3(1), hue, glm::length(flow[i]) / largest), 1);
    });
}

Rgba color_of_value(Output output, const glm::vec3& value) {
    switch (output) {
    case Output::NORMAL:
    case Output::GEOMETRIC_NORMAL:
    case Output::CAMERA_NORMAL:
    case Output::TANGENT_NORMAL: return {0.5f * value + 0.5f, value == glm::vec3(0) ? 0 : 1};
    case Output::UV: return {glm::fract(value), 1};
    case Output::METALLIC:
    case Output::ROUGHNESS:
    case Output::OCCLUSION: return {value, 1};
    default: return {encode(value), 1};
    }
}

} // namespace

Image Frame::preview(Output output) const {
    const Image& image = get(output);
    const Size size = image.get_size();
    switch (output) {
    case Output::COLOR: return image.clone();
    case Output::DEPTH:
    case Output::DISTANCE:
    case Output::POSITION: return paint_lengths(image, output != Output::POSITION);
    case Output::FLOW: return paint_flow(image);
    case Output::FLOW_VISIBLE:
        return paint(size, [flags = image.values<std::uint8_t>()](std::size_t i) {
            return Rgba(glm::vec3(flags[i]), 1);
        });
    case Output::ID:
    case Output::LABEL:
        return paint(size, [numbers = image.values<std::uint32_t>()](std::size_t i) {
            return color_of_number(numbers[i]);
        });
    case Output::TRIANGLE:
        return paint(size, [numbers = image.values<std::int32_t>()](std::size_t i) {
            return color_of_number(numbers[i] + 1U);
        });
    case Output::RADIANCE:
        return paint(size, [values = image.values<float>()](std::size_t i) {
            return Rgba(encode(vector_at(values, 4, i) / std::max(values[4 * i + 3], 1e-6f)),
                        values[4 * i + 3]);
        });
    default:
        return paint(size, [&, values = image.values<float>(),
                            ids = detail::FrameCoverage::ids_of(*this)](std::size_t i) {
            const bool is_empty = detail::FrameCoverage::is_needed_by(output) && !ids.empty() && ids[i] == 0;
            return is_empty ? Rgba(0) : color_of_value(output, vector_at(values, image.get_channels(), i));
        });
    }
}

} // namespace burnish
