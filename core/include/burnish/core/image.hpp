#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <type_traits>

namespace burnish {

/// Width and height in pixels. One number makes a square.
struct Size {
    int width = 0;
    int height = 0;

    constexpr Size() = default;
    constexpr Size(int side) : width(side), height(side) {}
    constexpr Size(int columns, int rows) : width(columns), height(rows) {}

    constexpr std::size_t area() const {
        return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    }
    bool operator==(const Size&) const = default;
};

enum class PixelType : std::uint8_t { UINT8, UINT16, UINT32, INT32, FLOAT32 };

constexpr std::size_t bytes_per_value(PixelType type) {
    if (type == PixelType::UINT8) {
        return 1;
    }
    return type == PixelType::UINT16 ? 2 : 4;
}

/// Calls `function` with a zero of the C++ type that `type` stands for.
template <class Function> decltype(auto) with_value_type(PixelType type, Function&& function) {
    switch (type) {
    case PixelType::UINT8: return function(std::uint8_t{});
    case PixelType::UINT16: return function(std::uint16_t{});
    case PixelType::UINT32: return function(std::uint32_t{});
    case PixelType::INT32: return function(std::int32_t{});
    default: return function(float{});
    }
}

/// Pixels in rows from the top, with channels interleaved and no padding. Copies share their pixels,
/// which live as long as any of them; `clone()` makes an independent image.
class Image {
public:
    Image() = default;

    /// The pixels are left unset. `channels` is 1 to 4.
    Image(Size size, int channels, PixelType type);

    Size get_size() const { return size_; }
    int get_channels() const { return channels_; }
    PixelType get_type() const { return type_; }
    bool empty() const { return !storage_; }

    std::span<std::byte> bytes() { return {storage_.get(), row_bytes() * size_.height}; }
    std::span<const std::byte> bytes() const { return {storage_.get(), row_bytes() * size_.height}; }
    std::size_t row_bytes() const { return bytes_per_value(type_) * channels_ * size_.width; }

    /// Every channel of every pixel. `T` must be the image's type.
    template <class T> std::span<T> values() { return {typed<T>(), size_.area() * channels_}; }
    template <class T> std::span<const T> values() const { return {typed<T>(), size_.area() * channels_}; }

    template <class T> T at(int x, int y, int channel = 0) const {
        if (x < 0 || x >= size_.width || y < 0 || y >= size_.height || channel < 0 || channel >= channels_) {
            throw std::out_of_range("the pixel lies outside the image");
        }
        return typed<T>()[(static_cast<std::size_t>(y) * size_.width + x) * channels_ + channel];
    }

    /// Some rows, sharing this image's pixels.
    Image rows(int first, int count) const;
    Image clone() const;

    /// Whether another image shares the pixels.
    bool is_shared() const { return storage_.use_count() > 1; }

private:
    template <class T> T* typed() const {
        if (!with_value_type(type_, [](auto zero) { return std::is_same_v<decltype(zero), T>; })) {
            throw std::invalid_argument("the image holds values of another type");
        }
        return reinterpret_cast<T*>(storage_.get());
    }

    Size size_;
    int channels_ = 0;
    PixelType type_ = PixelType::UINT8;
    std::shared_ptr<std::byte[]> storage_; // NOLINT(modernize-avoid-c-arrays): its size is known at run time
};

/// The image with four channels, in pixels that no other image shares. Grey fills red, green and blue,
/// and a missing alpha is 1. The type must be UINT8, UINT16 or FLOAT32.
Image to_rgba(Image image);

/// As `to_rgba`, in linear floats. Integer colours are taken as sRGB.
Image to_linear_rgba(Image image);

} // namespace burnish
