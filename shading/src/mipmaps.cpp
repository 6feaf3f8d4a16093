#include <burnish/shading/detail/mipmaps.hpp>

#include <burnish/core/color.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace burnish::detail {
namespace {

// A codec turns four stored values into linear floats and back.

template <class T> struct LinearCodec {
    using Value = T;
    static constexpr float top =
        std::is_integral_v<T> ? static_cast<float>(std::numeric_limits<T>::max()) : 1;

    glm::vec4 decode(const T* texel) const {
        return glm::vec4(texel[0], texel[1], texel[2], texel[3]) * (1 / top);
    }
    void encode(const glm::vec4& value, T* texel) const {
        for (int c = 0; c < 4; ++c) {
            texel[c] = static_cast<T>(value[c] * top + (std::is_integral_v<T> ? 0.5f : 0));
        }
    }
};

class SrgbCodec {
public:
    using Value = std::uint8_t;
    using Texel = std::uint32_t; ///< Red is its lowest byte.
    static_assert(std::endian::native == std::endian::little);

    SrgbCodec() {
        for (std::size_t i = 0; i < linear_.size(); ++i) {
            linear_[i] = srgb_to_linear(static_cast<float>(i) / 255);
            fixed_[i] = static_cast<std::uint16_t>(std::lround(linear_[i] * 65535));
        }
        for (std::size_t i = 0; i < encoded_.size(); ++i) {
            encoded_[i] =
                static_cast<Value>(std::lround(linear_to_srgb((static_cast<float>(i) + 0.5f) / steps) * 255));
        }
    }

    glm::vec4 decode(const Value* texel) const {
        return {linear_[texel[0]], linear_[texel[1]], linear_[texel[2]],
                static_cast<float>(texel[3]) * (1 / 255.0f)};
    }
    void encode(const glm::vec4& value, Value* texel) const {
        for (int c = 0; c < 3; ++c) {
            texel[c] = encoded_[std::min(static_cast<int>(value[c] * steps), steps - 1)];
        }
        texel[3] =
            static_cast<Value>(value.a * 255 + 0.5f); // NOLINT(bugprone-incorrect-roundings): never negative
    }

    /// The mean of a square of texels, in integers. Where they are all alike, so is the mean.
    template <Averaging Kind> Texel mean_of(Texel a, Texel b, Texel c, Texel d) const {
        if (a == b && b == c && c == d) {
            return a;
        }
        const std::uint32_t alpha = (a >> 24U) + (b >> 24U) + (c >> 24U) + (d >> 24U);
        const bool is_weighted = Kind == Averaging::BY_ALPHA && alpha > 0 && alpha < 4 * 255;
        const auto mean_at = [&](unsigned shift) {
            const auto light = [&](Texel texel) -> std::uint32_t { return fixed_[texel >> shift & 0xFFU]; };
            const auto weighted = [&](Texel texel) { return light(texel) * (texel >> 24U); };
            const std::uint32_t mean = is_weighted
                                           ? (weighted(a) + weighted(b) + weighted(c) + weighted(d)) / alpha
                                           : (light(a) + light(b) + light(c) + light(d)) / 4;
            return Texel{encoded_[mean / (65536 / steps)]} << shift;
        };
        return mean_at(0) | mean_at(8) | mean_at(16) | (alpha + 2) / 4 << 24U;
    }

private:
    static constexpr int steps = 8192; // Under half of the darkest sRGB step.
    std::array<float, 256> linear_{};
    std::array<std::uint16_t, 256> fixed_{}; ///< Linear too, from 0 to 65535.
    std::array<Value, steps> encoded_{};
};

/// Gives a wholly clear region the mean of its colours.
constexpr float least_weight = 1e-5f;

template <Averaging Kind> glm::vec4 before_averaging(const glm::vec4& texel) {
    return Kind == Averaging::BY_ALPHA ? glm::vec4(glm::vec3(texel) * (texel.a + least_weight), texel.a)
                                       : texel;
}

template <Averaging Kind> glm::vec4 after_averaging(const glm::vec4& mean) {
    if constexpr (Kind == Averaging::BY_ALPHA) {
        return {glm::vec3(mean) / (mean.a + least_weight), mean.a};
    }
    if constexpr (Kind == Averaging::NORMALS) {
        const glm::vec3 normal = glm::vec3(mean) * 2.0f - 1.0f;
        const float length = glm::length(normal);
        return {length > 1e-2f ? normal * (0.5f / length) + 0.5f : glm::vec3(0.5f, 0.5f, 1), mean.a};
    }
    return mean;
}

/// The weights of source texels 2i, 2i + 1 and 2i + 2 under a box. An odd length needs all three.
glm::vec3 box_weights(int index, int source_length) {
    if (source_length == 1) {
        return {1, 0, 0};
    }
    if (source_length % 2 == 0) {
        return {0.5f, 0.5f, 0};
    }
    const int length = source_length / 2;
    return glm::vec3(length - index, length, index + 1) / static_cast<float>(source_length);
}

template <Averaging Kind, class Codec> Image halve(const Image& source, const Codec& codec) {
    using Value = typename Codec::Value;
    const Size from = source.get_size();
    const Size to(std::max(from.width / 2, 1), std::max(from.height / 2, 1));
    Image result(to, 4, source.get_type());
    Value* out = result.values<Value>().data();
    std::vector<glm::vec4> row(from.width +
                               2); // The mean of the source rows, with room for taps of weight 0.

    for (int y = 0; y < to.height; ++y) {
        std::ranges::fill(row, glm::vec4(0));
        const glm::vec3 row_weights = box_weights(y, from.height);
        for (int tap = 0; tap < 3 && row_weights[tap] > 0; ++tap) {
            const float weight = row_weights[tap];
            const Value* in = &source.values<Value>()[std::size_t{4} * (2 * y + tap) * from.width];
            for (int x = 0; x < from.width; ++x, in += 4) {
                row[x] += before_averaging<Kind>(codec.decode(in)) * weight;
            }
        }
        const glm::vec4* taps = row.data();
        for (int x = 0; x < to.width; ++x, taps += 2, out += 4) {
            const glm::vec3 weights = box_weights(x, from.width);
            codec.encode(
                after_averaging<Kind>(taps[0] * weights[0] + taps[1] * weights[1] + taps[2] * weights[2]),
                out);
        }
    }
    return result;
}

template <class Codec> Image halve(const Image& source, const Codec& codec, Averaging averaging) {
    switch (averaging) {
    case Averaging::BY_ALPHA: return halve<Averaging::BY_ALPHA>(source, codec);
    case Averaging::NORMALS: return halve<Averaging::NORMALS>(source, codec);
    default: return halve<Averaging::PLAIN>(source, codec);
    }
}

/// The usual case for data, bytes and even sides, in loops that a compiler vectorises.
template <class Encode> Image halve_evenly(const Image& source, Encode encode) {
    const std::size_t width = source.get_size().width / 2;
    Image result({source.get_size().width / 2, source.get_size().height / 2}, 4, PixelType::UINT8);
    std::vector<std::uint16_t> columns(8 * width);
    std::vector<std::uint16_t> sums(4 * width);
    for (int y = 0; y < result.get_size().height; ++y) {
        const std::uint8_t* upper = &source.values<std::uint8_t>()[16 * width * y];
        const std::uint8_t* lower = upper + 8 * width;
        for (std::size_t i = 0; i < 8 * width; ++i) {
            columns[i] = upper[i] + lower[i];
        }
        for (std::size_t x = 0; x < width; ++x) { // Four channels in one addition.
            std::array<std::uint64_t, 2> pair{};
            std::memcpy(pair.data(), &columns[8 * x], sizeof pair);
            pair[0] += pair[1];
            std::memcpy(&sums[4 * x], pair.data(), sizeof pair[0]);
        }
        encode(sums.data(), &result.values<std::uint8_t>()[4 * width * y], width);
    }
    return result;
}

void encode_means(const std::uint16_t* sums, std::uint8_t* out, std::size_t width) {
    for (std::size_t i = 0; i < 4 * width; ++i) {
        out[i] = (sums[i] + 1 + (sums[i] >> 2U & 1U)) / 4; // Ties go to even, so that levels do not drift.
    }
}

void encode_normals(const std::uint16_t* sums, std::uint8_t* out, std::size_t width) {
    for (std::size_t i = 0; i < 4 * width; i += 4) {
        const auto x = static_cast<float>(sums[i] - 510);
        const auto y = static_cast<float>(sums[i + 1] - 510);
        const float z =
            static_cast<float>(sums[i + 2] - 510) + 0.01f; // Normals that cancel leave a flat one.
        const float scale = 127.49f / std::sqrt(x * x + y * y + z * z);
        out[i] = static_cast<int>(x * scale + 128);
        out[i + 1] = static_cast<int>(y * scale + 128);
        out[i + 2] = static_cast<int>(z * scale + 128);
        out[i + 3] = (sums[i + 3] + 2) / 4;
    }
}

/// The same for colours.
template <Averaging Kind> Image halve_colors_evenly(const Image& source, const SrgbCodec& codec) {
    using Texel = SrgbCodec::Texel;
    const std::size_t width = source.get_size().width / 2;
    Image result({source.get_size().width / 2, source.get_size().height / 2}, 4, PixelType::UINT8);
    auto* out = reinterpret_cast<Texel*>(result.bytes().data());
    for (int y = 0; y < result.get_size().height; ++y) {
        const Texel* upper = reinterpret_cast<const Texel*>(source.bytes().data()) + 4 * width * y;
        const Texel* lower = upper + 2 * width;
        for (std::size_t x = 0; x < 2 * width; x += 2) {
            *out++ = codec.mean_of<Kind>(upper[x], upper[x + 1], lower[x], lower[x + 1]);
        }
    }
    return result;
}

} // namespace

Image halve(const Image& source, TextureRole role) {
    using enum Averaging;
    static const SrgbCodec srgb;
    if (const auto [width, height] = source.get_size();
        source.get_type() == PixelType::UINT8 && width % 2 == 0 && height % 2 == 0) {
        if (role.srgb && role.averaging != NORMALS) {
            return role.averaging == PLAIN ? halve_colors_evenly<PLAIN>(source, srgb)
                                           : halve_colors_evenly<BY_ALPHA>(source, srgb);
        }
        if (!role.srgb && role.averaging != BY_ALPHA) {
            return halve_evenly(source, role.averaging == NORMALS ? encode_normals : encode_means);
        }
    }
    switch (source.get_type()) {
    case PixelType::UINT8:
        return role.srgb ? halve(source, srgb, role.averaging)
                         : halve(source, LinearCodec<std::uint8_t>(), role.averaging);
    case PixelType::UINT16: return halve(source, LinearCodec<std::uint16_t>(), role.averaging);
    default: return halve(source, LinearCodec<float>(), role.averaging);
    }
}

TextureRole TextureRole::of(const Texture& texture, StageMode mode, AlphaMode alpha_mode) {
    const TextureOptions& options = texture.get_options();
    TextureRole role{.mipmaps = options.mipmaps};
    if (texture.get_image()->get_type() != PixelType::FLOAT32) {
        role.srgb = options.color_space == ColorSpace::AUTO ? holds_color(mode)
                                                            : options.color_space == ColorSpace::SRGB;
    }
    if (role.mipmaps && (mode == StageMode::NORMAL || mode == StageMode::CLEARCOAT_NORMAL)) {
        role.averaging = Averaging::NORMALS;
    }
    if (role.mipmaps && mode == StageMode::MODULATE && alpha_mode != AlphaMode::OPAQUE) {
        role.averaging = Averaging::BY_ALPHA;
    }
    return role;
}

std::vector<Image> make_levels(const Image& image, TextureRole role) {
    std::vector<Image> levels{role.srgb && image.get_type() == PixelType::UINT16 ? to_linear_rgba(image)
                                                                                 : image};
    while (role.mipmaps && levels.back().get_size() != Size(1)) {
        levels.push_back(halve(levels.back(), role));
    }
    return levels;
}

} // namespace burnish::detail
