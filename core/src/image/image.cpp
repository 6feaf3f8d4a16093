#include <burnish/core/image.hpp>

#include <burnish/core/color.hpp>
#include <burnish/core/detail/require.hpp>

#include <algorithm>
#include <limits>
#include <vector>

namespace burnish {
namespace {

template <class T> void spread_channels(std::span<const T> source, std::size_t channels, std::span<T> rgba) {
    constexpr T one = std::is_integral_v<T> ? std::numeric_limits<T>::max() : T{1};
    const std::size_t color_step = channels >= 3 ? 1 : 0;
    const bool has_alpha = channels % 2 == 0;
    for (std::size_t pixel = 0; pixel < rgba.size() / 4; ++pixel) {
        const T* from = &source[pixel * channels];
        for (std::size_t c = 0; c < 3; ++c) {
            rgba[pixel * 4 + c] = from[c * color_step];
        }
        rgba[pixel * 4 + 3] = has_alpha ? from[channels - 1] : one;
    }
}

template <class T> void decode_srgb(std::span<const T> source, std::span<float> linear) {
    constexpr float top = std::numeric_limits<T>::max();
    std::vector<float> table(std::size_t{std::numeric_limits<T>::max()} + 1);
    for (std::size_t i = 0; i < table.size(); ++i) {
        table[i] = srgb_to_linear(static_cast<float>(i) / top);
    }
    for (std::size_t i = 0; i < source.size(); ++i) {
        linear[i] = i % 4 == 3 ? source[i] / top : table[source[i]];
    }
}

} // namespace

Image::Image(Size size, int channels, PixelType type) : size_(size), channels_(channels), type_(type) {
    detail::require(size.width > 0 && size.height > 0, "an image needs at least one pixel");
    detail::require(channels >= 1 && channels <= 4, "an image has 1 to 4 channels");
    detail::require(size.area() < std::size_t{1} << 48U, "the image is too large");
    // Not value-initialised: pages that a decoder or a read-back fills are then touched once.
    storage_.reset(new std::byte[row_bytes() * size.height]);
}

Image Image::rows(int first, int count) const {
    if (first < 0 || count < 1 || count > size_.height - first) {
        throw std::out_of_range("the rows lie outside the image");
    }
    Image part = *this;
    part.size_.height = count;
    part.storage_ = {storage_, storage_.get() + row_bytes() * first};
    return part;
}

Image Image::clone() const {
    if (empty()) {
        return {};
    }
    Image copy(size_, channels_, type_);
    std::ranges::copy(bytes(), copy.bytes().begin());
    return copy;
}

Image to_rgba(Image image) {
    detail::require(!image.empty(), "the image is empty");
    detail::require(image.get_type() != PixelType::UINT32 && image.get_type() != PixelType::INT32,
                    "colours must be uint8, uint16 or float");
    if (image.get_channels() == 4) {
        return image.is_shared() ? image.clone() : std::move(image);
    }
    Image rgba(image.get_size(), 4, image.get_type());
    with_value_type(image.get_type(), [&]<class T>(T) {
        spread_channels<T>(image.values<T>(), image.get_channels(), rgba.values<T>());
    });
    return rgba;
}

Image to_linear_rgba(Image image) {
    Image rgba = to_rgba(std::move(image));
    if (rgba.get_type() == PixelType::FLOAT32) {
        return rgba;
    }
    Image linear(rgba.get_size(), 4, PixelType::FLOAT32);
    if (rgba.get_type() == PixelType::UINT8) {
        decode_srgb<std::uint8_t>(rgba.values<std::uint8_t>(), linear.values<float>());
    } else {
        decode_srgb<std::uint16_t>(rgba.values<std::uint16_t>(), linear.values<float>());
    }
    return linear;
}

} // namespace burnish
