#include "import/map_pixels.hpp"

#include <glm/glm.hpp>

#include <algorithm>
#include <numeric>

namespace burnish::gltf {
namespace {

/// Bilinear, at a place from 0 to 1.
float sample_channel(const MapChannel& source, const glm::vec2& place) {
    const Size size = source.image.get_size();
    const glm::ivec2 last(size.width - 1, size.height - 1);
    const glm::vec2 at = glm::clamp(place * glm::vec2(last + 1) - 0.5f, glm::vec2(0), glm::vec2(last));
    const glm::ivec2 low(at);
    const glm::ivec2 high = glm::min(low + 1, last);
    const auto row = [&](int y) {
        return glm::mix<float>(source.image.at<std::uint8_t>(low.x, y, source.channel),
                               source.image.at<std::uint8_t>(high.x, y, source.channel), glm::fract(at.x));
    };
    return glm::mix(row(low.y), row(high.y), glm::fract(at.y));
}

void fill_channel(const MapChannel& source, Size size, std::uint8_t* out) {
    const bool fits = source.image.get_size() == size;
    const std::uint8_t* in = fits ? &source.image.values<std::uint8_t>()[source.channel] : nullptr;
    for (std::size_t i = 0; i < size.area(); ++i) {
        if (fits || source.image.empty()) {
            out[4 * i] = fits ? in[4 * i] : 255;
        } else {
            const glm::vec2 texel(glm::ivec2(i % size.width, i / size.width));
            out[4 * i] =
                std::lround(sample_channel(source, (texel + 0.5f) / glm::vec2(size.width, size.height)));
        }
    }
}

std::array<std::size_t, 256> histogram_of(const MapChannel& source) {
    std::array<std::size_t, 256> counts{};
    const std::span<const std::uint8_t> values = source.image.values<std::uint8_t>();
    for (std::size_t i = source.channel; i < values.size(); i += 4) {
        ++counts.at(values[i]);
    }
    return counts;
}

} // namespace

Image to_bytes(const Image& rgba) {
    if (rgba.get_type() == PixelType::UINT8) {
        return rgba;
    }
    Image bytes(rgba.get_size(), 4, PixelType::UINT8);
    with_value_type(rgba.get_type(), [&]<class T>(T) {
        const float white = std::is_integral_v<T> ? static_cast<float>(std::numeric_limits<T>::max()) : 1;
        std::ranges::transform(rgba.values<T>(), bytes.values<std::uint8_t>().begin(), [&](T value) {
            return value > 0 ? std::lround(std::min(static_cast<float>(value) / white, 1.0f) * 255) : 0;
        });
    });
    return bytes;
}

Image pack_channels(const std::array<MapChannel, 4>& channels) {
    const Size size = std::ranges::max(channels, {}, [](const MapChannel& each) {
                          return each.image.get_size().area();
                      }).image.get_size();
    Image packed(size, 4, PixelType::UINT8);
    for (std::size_t i = 0; i < 4; ++i) {
        fill_channel(channels.at(i), size, &packed.values<std::uint8_t>()[i]);
    }
    return packed;
}

AlphaMode alpha_mode_of(const MapChannel& opacity) {
    const std::array<std::size_t, 256> counts = histogram_of(opacity);
    const std::size_t clear = std::reduce(counts.begin(), counts.begin() + 16);
    const std::size_t partial = std::reduce(counts.begin() + 16, counts.begin() + 240);
    if (clear + partial == 0) {
        return AlphaMode::OPAQUE;
    }
    const std::size_t solid = opacity.image.get_size().area() - clear - partial;
    return 4 * partial < std::min(clear, solid) ? AlphaMode::MASK : AlphaMode::BLEND;
}

bool has_alpha(const Image& image) {
    const std::array<std::size_t, 256> counts = histogram_of({image, 3});
    return std::max(counts.front(), counts.back()) < image.get_size().area();
}

bool holds_heights(const Image& image) {
    const std::span<const std::uint8_t> values = image.values<std::uint8_t>();
    std::int64_t blueness = 0; // A normal map's is about 127 a texel.
    for (std::size_t i = 0; i < values.size(); i += 4) {
        blueness += values[i + 2] - (values[i] + values[i + 1]) / 2;
    }
    return blueness < 32 * std::ssize(values) / 4;
}

} // namespace burnish::gltf
