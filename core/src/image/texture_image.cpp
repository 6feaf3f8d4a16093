#include <burnish/core/texture_image.hpp>

#include <burnish/core/detail/require.hpp>
#include <burnish/core/detail/texture_decoding.hpp>
#include <burnish/core/image_io.hpp>

#include <algorithm>
#include <limits>
#include <utility>

namespace burnish {
namespace {

float max_alpha_of(const Image& rgba) {
    return with_value_type(rgba.get_type(), [&]<class T>(T alpha) {
        constexpr T opaque = std::is_integral_v<T> ? std::numeric_limits<T>::max() : T{1};
        const std::span<const T> values = rgba.values<T>();
        for (std::size_t i = 3; i < values.size() && alpha < opaque; i += 4) {
            alpha = std::max(alpha, values[i]);
        }
        return static_cast<float>(alpha) / static_cast<float>(opaque);
    });
}

} // namespace

Image detail::decode_texture(std::span<const std::byte> file) {
    Image image = decode_image(file);
    if (image.get_type() == PixelType::FLOAT32 && read_image_header(file).format == ImageFormat::EXR) {
        const std::span<float> values = image.values<float>();
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (const float alpha = values[i | 3U]; i % 4 != 3 && alpha > 1e-6f && alpha < 1) {
                values[i] /= alpha;
            }
        }
    }
    return image;
}

TextureImage::TextureImage(Image pixels, SharedArray<std::byte> file)
    : size_(pixels.get_size()), type_(pixels.get_type()), file_(std::move(file)), pixels_(std::move(pixels)) {
    detail::require(pixels_.get_channels() == 4, "a texture's image must have four channels");
    max_alpha_ = max_alpha_of(pixels_);
}

Image TextureImage::get_pixels() const {
    const std::scoped_lock lock(mutex_);
    if (pixels_.empty()) {
        pixels_ = generate_ ? generate_() : detail::decode_texture(file_.span());
    }
    return pixels_;
}

void TextureImage::release_pixels() const {
    const std::scoped_lock lock(mutex_);
    if (file_ && !std::exchange(was_released_, true)) {
        pixels_ = {};
    }
}

} // namespace burnish
