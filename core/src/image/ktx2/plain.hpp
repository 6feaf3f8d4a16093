/// The Vulkan formats that store each texel on its own.
#pragma once

#include "image/ktx2/container.hpp"

#include <optional>

namespace burnish::ktx2 {

enum class Encoding : std::uint8_t { UNORM8, UNORM16, HALF, FLOAT, B10G11R11, E5B9G9R9 };

struct PlainFormat {
    Encoding encoding = Encoding::UNORM8;
    std::size_t channels = 4;
    bool is_bgr = false;

    std::size_t texel_bytes() const;
    PixelType decoded_type() const;
};

std::optional<PlainFormat> find_plain_format(std::uint32_t vk_format);

/// `texels` must hold the whole level. A missing colour is 0, and a missing alpha is 1.
Image decode_plain(Bytes texels, Size size, PlainFormat format);

} // namespace burnish::ktx2
