#include "write/texture_writer.hpp"

#include <burnish/core/color.hpp>
#include <burnish/core/image_io.hpp>

#include <algorithm>

namespace burnish::gltf {
namespace {

// glTF stores wrap modes and filters as OpenGL's enum values.
Json sampler_of(const TextureOptions& options) {
    constexpr std::array wraps{10497, 33071, 33648};
    const auto linear = [](Filter filter) { return filter == Filter::LINEAR ? 1 : 0; };
    const int minify = linear(options.minify_filter.value_or(options.filter));
    return {
        {"magFilter", 9728 + linear(options.filter)},
        {"minFilter", options.mipmaps ? 9984 + minify + 2 * linear(options.mipmap_filter) : 9728 + minify},
        {"wrapS", wraps.at(index_of(options.wrap))},
        {"wrapT", wraps.at(index_of(options.wrap_v.value_or(options.wrap)))}};
}

/// Converts between sRGB and linear, into 16 bits so that there is no visible banding.
Image transcode(const Image& image, bool is_srgb, bool as_srgb) {
    Image result(image.get_size(), 4, PixelType::UINT16);
    const std::span<std::uint16_t> out = result.values<std::uint16_t>();
    with_value_type(image.get_type(), [&]<class T>(T) {
        const float white = std::is_integral_v<T> ? static_cast<float>(std::numeric_limits<T>::max()) : 1;
        const std::span<const T> in = image.values<T>();
        for (std::size_t i = 0; i < in.size(); ++i) {
            float value = std::clamp(static_cast<float>(in[i]) / white, 0.0f, 1.0f);
            if (i % 4 != 3 && is_srgb != as_srgb) {
                value = as_srgb ? linear_to_srgb(value) : srgb_to_linear(value);
            }
            out[i] = static_cast<std::uint16_t>(std::lround(value * 65535));
        }
    });
    return result;
}

/// KHR_texture_basisu takes no other KTX2. These have VK_FORMAT_UNDEFINED, the word after the identifier.
bool is_basis_universal(std::span<const std::byte> ktx2) {
    return std::ranges::count(ktx2.subspan(12, 4), std::byte{0}) == 4;
}

} // namespace

TextureWriter::WrittenImage TextureWriter::write_image(const TextureImage& image, bool is_srgb, bool as_srgb,
                                                       const Node& user) {
    const auto add = [&](std::span<const std::byte> file, std::string_view type,
                         std::string_view extension = {}) {
        return WrittenImage{
            writer_.append("/images", {{"bufferView", writer_.add_view(file)}, {"mimeType", type}}),
            extension};
    };
    const bool is_float = image.get_type() == PixelType::FLOAT32;
    if (const Image pixels = is_float ? image.get_pixels() : Image();
        is_float &&
        std::ranges::any_of(pixels.values<float>(), [](float value) { return value < 0 || value > 1; })) {
        writer_.warn_of_loss(user, "texels outside 0 to 1, which are clamped");
    }
    if (is_float || is_srgb != as_srgb) {
        return add(encode_image(transcode(image.get_pixels(), is_srgb, as_srgb), ImageFormat::PNG),
                   "image/png");
    }
    switch (image.get_file() ? read_image_header(image.get_file().span()).format : ImageFormat::OTHER) {
    case ImageFormat::PNG: return add(image.get_file().span(), "image/png");
    case ImageFormat::JPEG: return add(image.get_file().span(), "image/jpeg");
    case ImageFormat::WEBP: return add(image.get_file().span(), "image/webp", "EXT_texture_webp");
    case ImageFormat::KTX2:
        if (is_basis_universal(image.get_file().span())) {
            return add(image.get_file().span(), "image/ktx2", "KHR_texture_basisu");
        }
        [[fallthrough]];
    default: return add(encode_image(image.get_pixels(), ImageFormat::PNG), "image/png");
    }
}

Index TextureWriter::write(const Texture& texture, bool as_srgb, const Node& user) {
    const TextureImage& image = *texture.get_image();
    const ColorSpace space =
        image.get_type() == PixelType::FLOAT32 ? ColorSpace::LINEAR : texture.get_options().color_space;
    const bool is_srgb = space == ColorSpace::AUTO ? as_srgb : space == ColorSpace::SRGB;
    const auto [entry, is_new] = images_.try_emplace({&image, is_srgb && !as_srgb, as_srgb && !is_srgb});
    if (is_new) {
        entry->second = write_image(image, is_srgb, as_srgb, user);
    }

    Json json{{"sampler", writer_.intern("/samplers", sampler_of(texture.get_options()))}};
    if (const auto [index, extension] = entry->second; extension.empty()) {
        json["source"] = index;
    } else {
        json["extensions"][std::string(extension)]["source"] = index;
        writer_.require_extension(extension);
    }
    return writer_.intern("/textures", std::move(json));
}

} // namespace burnish::gltf
