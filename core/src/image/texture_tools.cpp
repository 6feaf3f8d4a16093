#include <burnish/core/detail/require.hpp>
#include <burnish/core/texture_tools.hpp>

#include <glm/glm.hpp>

#include <algorithm>
#include <random>

namespace burnish {
namespace {

/// Reads a channel, normalised to 0 to 1 for integers, with no sRGB decoding.
glm::vec4 texel_at(const Image& image, int x, int y) {
    return with_value_type(image.get_type(), [&]<class T>(T) {
        const float white = std::is_integral_v<T> ? static_cast<float>(std::numeric_limits<T>::max()) : 1;
        const T* texel = &image.values<T>()[4 * (static_cast<std::size_t>(y) * image.get_size().width + x)];
        return glm::vec4(texel[0], texel[1], texel[2], texel[3]) / white;
    });
}

/// Makes a 16-bit map, since a gentle slope shows banding in 8 bits.
template <class TexelAt>
std::shared_ptr<Texture> make_texture(Size size, TextureOptions options, TexelAt texel) {
    Image image(size, 4, PixelType::UINT16);
    std::uint16_t* next = image.values<std::uint16_t>().data();
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const glm::u16vec4 value(glm::clamp(texel(x, y), 0.0f, 1.0f) * 65535.0f + 0.5f);
            next = std::copy_n(&value.x, 4, next);
        }
    }
    options.color_space = ColorSpace::LINEAR;
    return Texture::create(std::move(image), options);
}

glm::vec4 encode_normal(const glm::vec3& normal) { return {normal * 0.5f + 0.5f, 1}; }

/// The two neighbours for a central difference, and the distance between them.
glm::ivec3 neighbours(int at, int count, Wrap wrap) {
    if (wrap == Wrap::REPEAT) {
        return {(at + count - 1) % count, (at + 1) % count, 2};
    }
    const glm::ivec2 ends(std::max(at - 1, 0), std::min(at + 1, count - 1));
    return {ends, std::max(ends.y - ends.x, 1)};
}

/// Value noise in octaves of equal slope, about 0.
std::vector<float> fractal_noise(int size, std::mt19937& random) {
    std::vector<float> sum(Size(size).area());
    for (int cells = 4; cells <= size / 2; cells *= 2) {
        std::vector<float> corners(Size(cells).area());
        std::ranges::generate(corners, [&] {
            return (static_cast<float>(random() % 65536) / 65535 - 0.5f) * 2.5f / static_cast<float>(cells);
        });
        const auto corner = [&](int x, int y) { return corners[y % cells * cells + x % cells]; };
        for (int i = 0; i < size * size; ++i) {
            const glm::vec2 place =
                glm::vec2(glm::ivec2(i % size, i / size) * cells) / static_cast<float>(size);
            const glm::ivec2 low(place);
            const glm::vec2 t = glm::smoothstep(0.0f, 1.0f, glm::fract(place));
            sum[i] += glm::mix(glm::mix(corner(low.x, low.y), corner(low.x + 1, low.y), t.x),
                               glm::mix(corner(low.x, low.y + 1), corner(low.x + 1, low.y + 1), t.x), t.y);
        }
    }
    return sum;
}

std::shared_ptr<Texture> generate_detail(int size, std::uint32_t seed) {
    std::mt19937 random(seed);
    const std::vector<float> heights = fractal_noise(size, random);
    const std::vector<float> tints = fractal_noise(size, random);
    const auto at = [&](int x, int y) { return heights[(y + size) % size * size + (x + size) % size]; };
    return make_texture(size, {}, [&](int x, int y) {
        const glm::vec2 slope = glm::vec2(at(x - 1, y) - at(x + 1, y), at(x, y + 1) - at(x, y - 1)) *
                                (0.05f * static_cast<float>(size));
        return glm::vec4(glm::vec2(encode_normal(glm::normalize(glm::vec3(slope, 1)))), 0.5f + at(x, y),
                         0.5f + tints[y * size + x]);
    });
}

} // namespace

std::shared_ptr<Texture> normal_from_height(const Texture& heights, float height) {
    const Image image = heights.get_image()->get_pixels();
    const TextureOptions& options = heights.get_options();
    const Size size = image.get_size();
    const double rise = double{detail::require_finite("height", height)} * size.width;
    const auto at = [&](int x, int y) { return double{texel_at(image, x, y).r} * rise; };
    return make_texture(size, options, [&](int x, int y) {
        const glm::ivec3 across = neighbours(x, size.width, options.wrap);
        const glm::ivec3 down = neighbours(y, size.height, options.wrap_v.value_or(options.wrap));
        return encode_normal(glm::normalize(glm::dvec3((at(across.x, y) - at(across.y, y)) / across.z,
                                                       (at(x, down.y) - at(x, down.x)) / down.z, 1)));
    });
}

std::shared_ptr<Texture> convert_normal_map(const Texture& normals, std::string_view channels,
                                            bool flip_green) {
    constexpr std::string_view letters = "rgba";
    detail::require(channels == "rgb" || (channels.size() == 2 &&
                                          channels.find_first_not_of(letters) == std::string_view::npos),
                    "channels must be 'rgb', or two of the letters 'rgba'");
    const Image image = normals.get_image()->get_pixels();
    return make_texture(normals.get_size(), normals.get_options(), [&](int x, int y) {
        const glm::vec4 value = texel_at(image, x, y) * 2.0f - 1.0f;
        const glm::vec2 tilt(value[static_cast<int>(letters.find(channels[0]))],
                             value[static_cast<int>(letters.find(channels[1]))] *
                                 (flip_green ? -1.0f : 1.0f));
        return encode_normal(
            {tilt, channels.size() == 3 ? value.z : std::sqrt(std::max(1 - glm::dot(tilt, tilt), 0.0f))});
    });
}

std::shared_ptr<Texture> detail_field(int size, std::uint32_t seed) {
    detail::require_within("size", static_cast<float>(size), 8, 4096);
    return Texture::create(
        std::make_shared<TextureImage>(
            size, PixelType::UINT16, [=] { return generate_detail(size, seed)->get_image()->get_pixels(); }),
        {.color_space = ColorSpace::LINEAR});
}

} // namespace burnish
