#include "image/ktx2/metadata.hpp"

#include <burnish/core/color.hpp>

#include "image/ktx2/bands.hpp"

#include <cmath>

namespace burnish::ktx2 {
namespace {

/// Calls `edit(rgba)` for each texel, with a span of its four values.
template <class T, class Edit> void for_each_texel(Image& image, const Edit& edit) {
    for_each_band(image, [&](Image band, int) {
        const std::span<T> values = band.values<T>();
        for (std::size_t at = 0; at < values.size(); at += 4) {
            edit(std::span<T, 4>(&values[at], 4));
        }
    });
}

/// `letters` is four of r, g, b, a, 0 and 1.
template <class T> void swizzle_texels(Image& image, std::string_view letters) {
    if (letters == "rgba") {
        return;
    }
    std::array<std::size_t, 4> sources{};
    std::ranges::transform(letters, sources.begin(),
                           [](char letter) { return std::string_view("rgba01").find(letter); });
    for_each_texel<T>(image, [&](std::span<T, 4> rgba) {
        const std::array<T, 6> values{rgba[0], rgba[1], rgba[2], rgba[3], 0, full<T>};
        std::ranges::transform(sources, rgba.begin(), [&](std::size_t source) { return values[source]; });
    });
}

/// The swizzle that gives what a GPU samples from a plain format with the same channels.
std::string_view swizzle_for(Layout layout) {
    switch (layout) {
    case Layout::R: return "r001";
    case Layout::RG: return "rg01";
    case Layout::G_IN_ALPHA: return "ra01";
    default: return "rgba";
    }
}

void derive_normal_z(std::span<std::uint8_t, 4> rgba) {
    const float x = rgba[0] / 127.5f - 1;
    const float y = rgba[1] / 127.5f - 1;
    rgba[2] = static_cast<std::uint8_t>(128 + 127.5f * std::sqrt(std::max(1 - x * x - y * y, 0.0f)));
}

/// Alpha multiplies linear light. Under an alpha of 0 the colour is unknown, and stays as it is stored.
template <class T> void unpremultiply(std::span<T, 4> rgba, bool is_srgb) {
    const float alpha = static_cast<float>(rgba[3]) / full<T>;
    if (alpha <= 0 || alpha >= 1) {
        return;
    }
    for (T& value : rgba.template first<3>()) {
        if constexpr (std::is_integral_v<T>) {
            const float stored = static_cast<float>(value) / full<T>;
            const float linear = std::min((is_srgb ? srgb_to_linear(stored) : stored) / alpha, 1.0f);
            value = static_cast<T>(std::lround((is_srgb ? linear_to_srgb(linear) : linear) * full<T>));
        } else {
            value /= alpha;
        }
    }
}

template <class T> void orient(Image& image, std::string_view orientation) {
    using Texel = std::array<T, 4>;
    const std::size_t width = image.get_size().width;
    const std::size_t height = image.get_size().height;
    const auto row = [&](std::size_t y) {
        return std::span(reinterpret_cast<Texel*>(image.bytes().data()) + y * width, width);
    };
    if (orientation.starts_with('l')) {
        for (std::size_t y = 0; y < height; ++y) {
            std::ranges::reverse(row(y));
        }
    }
    if (orientation.size() > 1 && orientation[1] == 'u') {
        for (std::size_t y = 0; y < height / 2; ++y) {
            std::ranges::swap_ranges(row(y), row(height - 1 - y));
        }
    }
}

/// Without KTXswizzle the rules are those for DDS files: one channel is grey, and two in a block format are
/// nearly always a normal's x and y.
template <class T> void arrange_channels(const Container& container, Image& image) {
    if (container.swizzle.empty() && container.layout == Layout::R) {
        swizzle_texels<T>(image, "rrr1");
        return;
    }
    swizzle_texels<T>(image, swizzle_for(container.layout));
    if (!container.swizzle.empty()) {
        swizzle_texels<T>(image, container.swizzle);
    } else if (container.layout == Layout::RG || container.layout == Layout::G_IN_ALPHA) {
        for_each_texel<std::uint8_t>(image, derive_normal_z);
    }
}

template <class T> void apply_metadata_as(const Container& container, Image& image) {
    // The flag is about the stored channels, so it comes before any swizzle.
    if (container.is_premultiplied && container.layout == Layout::RGBA) {
        for_each_texel<T>(image, [&](std::span<T, 4> rgba) { unpremultiply(rgba, container.is_srgb); });
    }
    arrange_channels<T>(container, image);
    orient<T>(image, container.orientation);
}

} // namespace

void apply_metadata(const Container& container, Image& image) {
    switch (image.get_type()) {
    case PixelType::UINT8: return apply_metadata_as<std::uint8_t>(container, image);
    case PixelType::UINT16: return apply_metadata_as<std::uint16_t>(container, image);
    default: return apply_metadata_as<float>(container, image);
    }
}

} // namespace burnish::ktx2
